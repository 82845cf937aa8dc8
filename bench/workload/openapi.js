import { createRandom, times } from "./random.js";

const reference = (name) => ({ $ref: `#/components/schemas/${name}` });

/** An OpenAPI document with five operations to a resource, whose schemas refer to one another. */
export function generateOpenApi(operations) {
  const random = createRandom(6);
  const names = times(operations / 5, (index) => `${random.word()}${index}`);
  const [paths, schemas] = [{}, {}];

  for (const [index, name] of names.entries()) {
    const fields = times(15, () => [
      random.word(),
      { type: "string", description: random.text(80) },
    ]);
    const owner = index > 0 && { owner: reference(names[Math.floor(index / 4)]) };
    schemas[name] = { type: "object", properties: { ...Object.fromEntries(fields), ...owner } };

    const operation = (verb, more) => ({
      operationId: `${verb}_${name}`,
      summary: `${verb} ${name}`,
      description: random.text(200),
      tags: [`area_${index % 30}`],
      responses: { 200: { description: "Done." } },
      ...more,
    });
    const body = { requestBody: { content: { "application/json": { schema: reference(name) } } } };
    paths[`/${name}`] = { get: operation("list"), post: operation("create", body) };
    paths[`/${name}/{id}`] = {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
      get: operation("get"),
      patch: operation("update", body),
      delete: operation("delete"),
    };
  }
  return {
    openapi: "3.0.3",
    info: { title: "Many", version: "1" },
    paths,
    components: { schemas },
  };
}
