import { Option } from "commander";
import type { Role } from "../client/index.js";

// Repeated from the contract, whose schemas are slow to load. The type keeps it complete.
const roles: Record<Role, null> = { admin: null, member: null, runtime: null, viewer: null };

export function roleOption(): Option {
  return new Option("--role <role>", "what it may do").choices(Object.keys(roles));
}
