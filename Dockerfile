FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# The build needs the sources, which come later so that a change to them keeps this layer.
RUN npm ci --ignore-scripts
COPY . .
# `--omit=dev` would keep Prisma's command line and TypeScript, as optional peers of the client.
RUN npm run build && npm pkg delete devDependencies && npm prune --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/prisma/migrations prisma/migrations
COPY --from=build /app/starter-catalog starter-catalog
COPY --from=build /app/dist dist
RUN chmod +x dist/cli/main.js && ln -s /app/dist/cli/main.js /usr/local/bin/assent \
  && install -d -o node -g node -m 700 /data

ENV NODE_ENV=production ASSENT_HOST=0.0.0.0 ASSENT_PORT=8080 ASSENT_DATA=/data
# The image's user `node`, by number, which Kubernetes needs to see that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.ASSENT_PORT}/readyz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["assent"]
CMD ["serve"]
