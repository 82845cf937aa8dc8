import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const allowLoopback = { ASSENT_WEBHOOK_ALLOW_PRIVATE: "true" };

export const answerWith = (status, headers) => (response) =>
  response.writeHead(status, headers).end();

export const neverAnswer = () => {};

/** A webhook receiver on loopback, for one test. Its `answer` can be changed as the test goes. */
export async function startReceiver(answer = answerWith(204)) {
  const server = createServer((request, response) => {
    text(request).then(
      (body) => {
        const event = JSON.parse(body);
        receiver.requests.push({ headers: request.headers, body, event });
        response.on("finish", () => response.statusCode < 300 && receiver.accepted.push(event));
        receiver.answer(response);
      },
      () => {}, // The sender was killed.
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const receiver = {
    url: `http://127.0.0.1:${server.address().port}/hook`,
    answer,
    requests: [],
    accepted: [],

    /** Makes a webhook that posts here. It is deleted before this port is given up. */
    async subscribe(admin, fields = {}) {
      const request = { url: receiver.url, ...fields };
      const { body } = await admin.post("/assistant/webhooks/").send(request).expect(201);
      onTestFinished(() => admin.delete(`/assistant/webhooks/${body.id}`).catch(() => {}));
      return body;
    },
  };
  return receiver;
}
