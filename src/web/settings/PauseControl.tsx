import { Pause, Play } from "lucide-react";
import { may, useSession } from "../session/session.js";
import { Refusal } from "../ui/Loaded.js";
import { Notice } from "../ui/Notice.js";
import { applyChange, type Change, useSettingsChange } from "./changes.js";
import { RestrictionMenu } from "./RestrictionMenu.js";
import { EVERY_TOOL, type Rules, settingOf } from "./rules.js";

/** The restriction on every tool: what it does now, and the control that sets it. */
export function PauseControl({ rules }: { rules: Rules }) {
  const offered = may.administer(useSession().me);
  const setting = settingOf(rules, EVERY_TOOL);
  const { restriction, heldBy } = setting;
  const { mutate, error } = useSettingsChange((assent, change: Change) =>
    applyChange(assent, setting, change),
  );
  const paused = restriction?.decision === "deny";
  return (
    <>
      {offered && (
        <div className="cluster">
          <button
            type="button"
            className="button"
            onClick={() => mutate(paused ? "resume" : "deny")}
          >
            {paused ? <Play /> : <Pause />}
            {paused ? "Resume the assistant" : "Pause the assistant"}
          </button>
          <RestrictionMenu name="every tool" setting={setting} onChange={mutate} />
        </div>
      )}
      {restriction && (
        <Notice tone={paused ? "bad" : "warn"} announce="status">
          {paused
            ? "The assistant is paused. No tool runs, not even one that only looks. Your settings are kept."
            : "Every tool is set to ask, even those that only look. Your settings are kept."}
        </Notice>
      )}
      {heldBy && (
        <Notice tone={heldBy.decision === "deny" ? "bad" : "warn"}>
          The operator has{" "}
          {heldBy.decision === "deny" ? "paused the assistant" : "set every tool to ask"} in all
          workspaces. A workspace cannot change that.
        </Notice>
      )}
      <Refusal error={error} />
    </>
  );
}
