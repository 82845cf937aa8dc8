/** The restriction key that covers every tool. */
export const EVERY_TOOL = "*";

/** Owns what belongs to the instance: its keys, and the operator's restrictions and webhooks. */
export const EVERY_WORKSPACE = "*";

export const FAMILY_PREFIX = "family:";

export const familyKey = (area: string): string => FAMILY_PREFIX + area;

/** Stands in for the value of a secret argument. */
export const MASK = "[secret]";
