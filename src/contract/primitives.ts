import Type, { type TObjectOptions, type TProperties, type TSchema } from "typebox";
import { defaults, limits } from "./limits.js";

export type JsonObject = Record<string, unknown>;

/** An object that refuses fields it does not name: a mistyped limit must never widen a grant. */
export const Strict = <P extends TProperties>(properties: P, options: TObjectOptions = {}) =>
  Type.Object(properties, { ...options, additionalProperties: false });

export const Nullable = <T extends TSchema>(schema: T, description: string) =>
  Type.Union([schema, Type.Null()], { description });

export const OneOf = <const V extends string[]>(values: readonly [...V], description: string) =>
  Type.Enum<V>(values, { type: "string", description });

export const NO_CONTROL_CHARACTER = "^[^\\u0000-\\u001f\\u007f-\\u009f]*$";

export const Id = (description: string) =>
  Type.String({
    minLength: 1,
    maxLength: limits.idLength,
    pattern: NO_CONTROL_CHARACTER,
    description,
  });

const ID = new RegExp(`^[^\\p{Cc}\\p{Cs}]{1,${limits.idLength}}$`, "u");

/** For an id that arrives outside a schema: in a header or a token. */
export const isId = (value: unknown): value is string =>
  typeof value === "string" && ID.test(value);

export const isWorkspaceId = (value: unknown): value is string =>
  typeof value === "string" && /^[A-Za-z0-9_.:@|-]{1,128}$/.test(value);

export const Text = (description: string) =>
  Type.String({ maxLength: limits.textLength, description });

export const Time = (description?: string) =>
  Type.String({ format: "date-time", ...(description && { description }) });

export const AnyObject = (description?: string) =>
  Type.Unsafe<JsonObject>({
    type: "object",
    additionalProperties: true,
    ...(description && { description }),
  });

export const IdParams = (description: string) => Strict({ id: Id(description) });

export const pageQuery = {
  limit: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: limits.pageSize,
      default: defaults.pageSize,
      description: "How many to return.",
    }),
  ),
  cursor: Type.Optional(
    Type.String({ maxLength: 4096, description: "The `next_cursor` of the page before." }),
  ),
};

export const PageQuery = Strict(pageQuery);
export type PageQuery = Type.Static<typeof PageQuery>;

export const NextCursor = Nullable(Type.String(), "Fetches the next page. Null on the last.");
