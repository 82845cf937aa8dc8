// Stand-ins, on loopback, for the services that Assent calls.
import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { atEnd } from "../harness/scratch.js";

async function serve(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const startReceiver = () =>
  serve((request, response) => request.resume().on("end", () => response.end()));

/** An identity provider. While `down` is set, it drops every request. */
export async function startProvider() {
  const [published, unpublished] = [await generateKeyPair("ES256"), await generateKeyPair("ES256")];
  const keys = [{ ...(await exportJWK(published.publicKey)), kid: "published" }];
  const url = await serve((_, response) =>
    provider.down ? response.destroy() : response.end(JSON.stringify({ keys })),
  );

  const signer =
    (kid, { privateKey }) =>
    (workspace) =>
      new SignJWT({ workspace, role: "runtime", iss: url, aud: "assent" })
        .setProtectedHeader({ alg: "ES256", kid })
        .setExpirationTime("1h")
        .sign(privateKey);

  const provider = {
    down: false,
    env: { ASSENT_JWT_JWKS_URL: url, ASSENT_JWT_ISSUER: url, ASSENT_JWT_AUDIENCE: "assent" },
    token: signer("published", published),
    /** Only the provider can say that this one's key is not its own. */
    foreignToken: signer("unpublished", unpublished),
  };
  return provider;
}
