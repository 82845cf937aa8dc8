import supertest from "supertest";
import { beforeAll, expect, test } from "vitest";
import { check, grant, openCard, read, resolve } from "../support/api.ts";
import { useServer } from "../support/server.ts";

const server = useServer({ env: { ASSENT_WEBHOOK_ALLOW_PRIVATE: "true" } });

const EVERYONE = "admin member runtime viewer";

/** Who may call what, written out apart from the routes. A route that is not here fails the test. */
const access = {
  public: "GET /healthz, GET /readyz",
  "sign-in-link": "POST sessions/",
  "browser-session": "DELETE me",
  [EVERYONE]: `GET tools/, GET tools/{name}, POST check, POST check/batch, GET calls/, GET calls/{id},
    GET events/, GET events/stream, GET me, GET activity, GET activity/pending`,
  "admin member viewer": "GET grants/, GET restrictions/",
  "admin runtime":
    "POST calls/, POST calls/prepare, POST calls/{id}/cancel, POST calls/{id}/outcome",
  "admin member": "POST calls/{id}/resolve, * threads/",
  admin: `POST grants/, DELETE grants/, DELETE grants/{id}, PUT restrictions/{key},
    DELETE restrictions/{key}, * keys/, POST sign-in-links/, DELETE users/{user}, * webhooks/`,
  "instance-admin": "GET /metrics, DELETE workspace",
};

function rolesFor({ method, path }) {
  const listed = (entry) => {
    const [verb, tail] = entry.trim().split(" ");
    const full = tail.startsWith("/") ? tail : `/assistant/${tail}`;
    return verb === "*" ? path.startsWith(full) : verb === method && path === full;
  };
  const found = Object.entries(access).find(([, routes]) => routes.split(",").some(listed));
  if (!found) throw new Error(`${method} ${path} is not in the table of who may call what`);
  return found[0].split(" ");
}

let routes;
beforeAll(async () => {
  const { paths } = (await supertest(server.url).get("/openapi.json")).body;
  routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => ({ method: method.toUpperCase(), path })),
  );
});

async function statusOf({ method, path }, headers) {
  const response = await fetch(server.url + path.replaceAll(/\{\w+\}/g, "x"), { method, headers });
  await response.body?.cancel();
  return response.status;
}

test("every route is closed to a request with no credential, unless it is public", async () => {
  for (const route of routes) {
    const closed = (await statusOf(route, {})) === 401;
    expect({ ...route, closed }).toEqual({ ...route, closed: rolesFor(route)[0] !== "public" });
  }
});

test.each(EVERYONE.split(" "))("every route admits or refuses the role %s", async (role) => {
  const { secret } = await server.workspace().key(role, "ann");
  for (const route of routes.filter((each) => !rolesFor(each).includes("sign-in-link"))) {
    const status = await statusOf(route, { "X-API-Key": secret });
    const may = rolesFor(route).some((each) => each === role || each === "public");
    expect({ ...route, refused: status === 403 }).toEqual({ ...route, refused: !may });
    expect([401, 500]).not.toContain(status);
  }
});

test("no role reaches another workspace's things by their ids", async () => {
  const owner = server.workspace();
  const hook = await owner.admin
    .post("/assistant/webhooks/")
    .send({ url: `${server.url}/healthz`, types: ["grant.revoked"] });
  const ids = {
    calls: (await openCard(owner.admin, "wipe", {}, { user: "ann" })).id,
    grants: (await grant(owner.admin, "add")).id,
    keys: (await owner.key("viewer")).id,
    webhooks: hook.body.id,
  };
  const bodies = { resolve: { action: "approve" }, outcome: { status: "failed" } };
  const stranger = server.workspace();

  for (const role of EVERYONE.split(" ")) {
    const agent = await stranger.as(role, "ann");
    for (const route of routes.filter((each) => rolesFor(each).includes(role))) {
      const [, , resource, parameter, action] = route.path.split("/");
      if (parameter !== "{id}" || resource === "threads") continue;
      const request = agent[route.method.toLowerCase()](route.path.replace("{id}", ids[resource]));
      const { status } = await request.send(bodies[action]);
      expect({ ...route, role, status }).toEqual({ ...route, role, status: 404 });
    }
  }
  expect((await read(owner.admin, `calls/${ids.calls}`)).status).toBe("pending");
  expect((await check(owner.admin, "add")).decision).toBe("allow");
  for (const list of ["calls", "grants", "webhooks"]) {
    expect((await read(stranger.admin, `${list}/`))[list]).toEqual([]);
  }
});

test("a member sees and resolves only the calls made for its own user", async () => {
  const workspace = server.workspace();
  const ann = await workspace.as("member", "ann");
  const [own, others, nobodys] = await Promise.all(
    ["ann", "bob", undefined].map((user) => openCard(workspace.admin, "wipe", {}, { user })),
  );
  expect((await read(ann, "calls/")).calls).toMatchObject([{ id: own.id }]);
  expect((await read(ann, "calls/?user=bob")).calls).toEqual([]);
  for (const { id } of [others, nobodys]) {
    await ann.get(`/assistant/calls/${id}`).expect(404);
    await resolve(ann, id, "approve").expect(404);
  }
  expect((await resolve(ann, own.id, "approve").expect(200)).body.resolved_by).toBe("ann");
});
