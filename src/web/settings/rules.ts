import { useQuery } from "@tanstack/react-query";
import type { Assent, Grant, ListedTool, Me, Restriction } from "../../client/index.js";
import { may, useSession } from "../session/session.js";

export const EVERY_TOOL = "*";
export const FAMILY_PREFIX = "family:";
export const familyKey = (area: string) => FAMILY_PREFIX + area;

interface Lists {
  tools: ListedTool[];
  /** The standing ones. */
  grants: Grant[];
  restrictions: Restriction[];
}

export type Rules = ReturnType<typeof indexRules>;

/** The tools and the standing settings. They arrive together, so a page never mixes old and new. */
export function useRules() {
  const { assent, me } = useSession();
  return useQuery({
    queryKey: ["settings", "rules"],
    queryFn: () => fetchLists(assent, me),
    // What did not change stays the same object, so of 2,000 rows only those that did are redrawn.
    structuralSharing: true,
    select: indexRules,
  });
}

async function fetchLists(assent: Assent, me: Me): Promise<Lists> {
  const limit = 1000;
  const [{ tools }, grants, restrictions] = await Promise.all([
    assent.tools.list(),
    may.readRules(me) ? Array.fromAsync(assent.grants.all({ standing: true, limit })) : [],
    may.readRules(me) ? Array.fromAsync(assent.restrictions.all({ limit })) : [],
  ]);
  return { tools, grants, restrictions };
}

function indexRules({ tools, grants, restrictions }: Lists) {
  const byKey = <T extends { key: string }>(items: T[]) => new Map(items.map((it) => [it.key, it]));
  return {
    tools: new Map(tools.map((tool) => [tool.name, tool])),
    grants: byKey(grants),
    own: byKey(restrictions.filter(({ inherited }) => !inherited)),
    inherited: byKey(restrictions.filter(({ inherited }) => inherited)),
  };
}

/** All that bears on one tool, on one area, or on everything. */
export interface Setting {
  key: string;
  /** Its standing grant, live or not. */
  grant: Grant | undefined;
  /** The workspace's restriction on this very key. */
  restriction: Restriction | undefined;
  /** The strictest restriction that covers it and is not its own to lift. */
  heldBy: Restriction | undefined;
  /** Its area's grant is live, and reaches it. */
  inGrantedFamily: boolean;
}

/** `wider` are the other keys whose restrictions cover this one. */
export function settingOf(rules: Rules, key: string, wider: string[] = []): Setting {
  const covering = [
    ...[key, ...wider].map((each) => rules.inherited.get(each)),
    ...wider.map((each) => rules.own.get(each)),
  ];
  return {
    key,
    grant: rules.grants.get(key),
    restriction: rules.own.get(key),
    heldBy: covering.find((it) => it?.decision === "deny") ?? covering.find(Boolean),
    inGrantedFamily: false,
  };
}

export function toolSetting(rules: Rules, tool: ListedTool): Setting {
  const family = familyKey(tool.area);
  return {
    ...settingOf(rules, tool.name, [EVERY_TOOL, family]),
    inGrantedFamily: isInFamily(tool) && rules.grants.get(family)?.status === "live",
  };
}

export const canChange = (tool: ListedTool) => tool.write || tool.conditional_write;

export const hasSwitch = (tool: ListedTool) => canChange(tool) && tool.grantable;

export const isInFamily = (tool: ListedTool) => tool.write && tool.grantable;
