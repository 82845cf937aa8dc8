// What every server is given and asked: a catalogue, workspaces with their settings, and checks.
import { whyNotGrantable } from "../../dist/permissions/grantable.js";
import { canDecide } from "../peers/facts.js";
import { generateCatalog, readCatalog } from "./catalog.js";
import { inputFor } from "./inputs.js";
import { createRandom, times } from "./random.js";

export const GRANTS_PER_WORKSPACE = 20;
export const USERS = 10;

export async function createWorkload({ catalog: paths, tools = 400, workspaces: count = 1000 }) {
  const catalog = await (paths ? readCatalog(paths) : generateCatalog(tools));
  const random = createRandom(2);
  const grantable = (keys) => [...keys].filter((key) => !whyNotGrantable(catalog, key));
  const keys = {
    tools: grantable(catalog.byName.keys()),
    families: grantable(catalog.byFamily.keys()),
  };
  const workspaces = times(count, (index) => createWorkspace(random, catalog, keys, index));
  const comparable = catalog.tools.filter(canDecide);

  /** Two in five are for a tool that the workspace has a grant on, and a few for no known tool. */
  async function checkIn(workspace) {
    const granted = catalog.byName.get(random.pick(workspace.grants).key);
    const tool = granted && random.chance(0.4) ? granted : random.pick(comparable);
    const input = canDecide(tool) && (await inputFor(random, catalog, tool));
    if (!input) return checkIn(workspace);
    return {
      tool: random.chance(0.01) ? "no_such_tool" : tool.name,
      input,
      thread_id: `thread_${random.below(1e9)}`,
      user: `user_${random.below(USERS)}`,
    };
  }

  /** `count` groups of `size` checks, each group in the next of the workspaces. */
  async function groups(count, size, among = workspaces) {
    const found = times(count, (index) => ({ workspace: among[index % among.length], checks: [] }));
    for (const { workspace, checks } of found) {
      while (checks.length < size) checks.push(await checkIn(workspace));
    }
    return found;
  }

  return { catalog, workspaces, groups };
}

function createWorkspace(random, catalog, keys, index) {
  const grants = new Map();
  while (grants.size < GRANTS_PER_WORKSPACE) {
    const key = random.pick(random.chance(0.1) && keys.families[0] ? keys.families : keys.tools);
    const user = random.chance(0.2) ? `user_${random.below(USERS)}` : null;
    grants.set(`${key} ${user}`, { key, user });
  }
  const restrictions = random.chance(0.25) && {
    [random.pick(catalog.tools).family]: "ask",
    [random.pick(catalog.tools).name]: "deny",
  };
  return {
    id: `workspace_${index}`,
    key: `assent_key_${String(index).padStart(43, "0")}`,
    grants: [...grants.values()],
    restrictions: restrictions || {},
  };
}
