# Assent on PostgreSQL. Put the two secrets in .env first: see docs/operations.md.
name: assent

services:
  assent:
    build: .
    # Any other setting of docs/configuration.md can go in .env too.
    env_file:
      - path: .env
        required: false
    environment:
      ASSENT_DATABASE_URL: postgres://assent@postgres/assent
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to a random value}
      ASSENT_OPERATOR_KEY: ${ASSENT_OPERATOR_KEY:?set it in .env, to 32 or more random characters}
      ASSENT_PUBLIC_URL: ${ASSENT_PUBLIC_URL:-http://localhost:8080}
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      postgres:
        condition: service_healthy
    cap_drop: [ALL]
    security_opt: [no-new-privileges:true]
    restart: unless-stopped
    stop_grace_period: 15s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: assent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to a random value}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: during its first start the image runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=assent]
      interval: 2s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
