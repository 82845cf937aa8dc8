import { type ReactNode, useId } from "react";
import type { Decision } from "../../client/index.js";
import { may, useSession } from "../session/session.js";
import { Refusal } from "../ui/Loaded.js";
import { Badge } from "../ui/Notice.js";
import { Switch } from "../ui/Switch.js";
import { applyChange, type Change, useSettingsChange } from "./changes.js";
import { RestrictionMenu } from "./RestrictionMenu.js";
import { EVERY_TOOL, FAMILY_PREFIX, type Setting } from "./rules.js";

interface SettingRowProps {
  /** Names the switch. */
  name: string;
  setting: Setting;
  decision: Decision;
  switchable: boolean;
  /** What happens to its calls, in a word or two, unless they are denied. */
  state: ReactNode;
  heading: ReactNode;
  children: ReactNode;
}

/** A tool or an area, with its switch and its menu. A switch is on only if calls run unasked. */
export function SettingRow(props: SettingRowProps) {
  const { name, setting, decision, switchable, state, heading, children } = props;
  const offered = may.administer(useSession().me);
  const id = useId();
  const { mutate, variables, isPending, error } = useSettingsChange((assent, change: Change) =>
    applyChange(assent, setting, change),
  );
  const moving = isPending && (variables === "on" || variables === "off");
  const note = restrictionNote(setting);
  return (
    <div className="row setting">
      <div className="grow">
        {heading}
        <div id={id} className="hint">
          {children}
          {note && <p className="note">{note}</p>}
        </div>
      </div>
      <div className="setting-controls">
        {decision === "deny" ? (
          <Badge tone="bad">{isPaused(setting) ? "Paused" : "Never"}</Badge>
        ) : (
          state
        )}
        {offered && switchable && (
          <Switch
            name={name}
            on={moving ? variables === "on" : decision === "allow"}
            busy={isPending}
            disabled={isLocked(setting)}
            describedBy={id}
            onChange={(on) => mutate(on ? "on" : "off")}
          />
        )}
        {offered && <RestrictionMenu name={name} setting={setting} onChange={mutate} />}
      </div>
      <Refusal error={error} />
    </div>
  );
}

/**
 * Switching a tool on may lift its own `ask`, which is how it was switched off. Any other
 * restriction says more than the switch does, so only the menu that set it can lift it.
 */
const isLocked = ({ key, heldBy, restriction }: Setting) =>
  heldBy !== undefined ||
  (restriction !== undefined && (restriction.decision === "deny" || key.startsWith(FAMILY_PREFIX)));

const isPaused = ({ heldBy }: Setting) => heldBy?.key === EVERY_TOOL && heldBy.decision === "deny";

function restrictionNote({ heldBy, restriction, inGrantedFamily }: Setting) {
  if (heldBy && heldBy.key !== EVERY_TOOL) {
    const what = heldBy.decision === "deny" ? "never run" : "ask every time";
    return heldBy.inherited
      ? `The operator has set this to ${what}. A workspace cannot change that.`
      : `Its area is set to ${what}.`;
  }
  if (restriction?.decision === "ask") {
    return inGrantedFamily ? "Set to ask, although its area is allowed." : "Set to ask every time.";
  }
  return restriction && heldBy ? "Set to never run." : undefined;
}
