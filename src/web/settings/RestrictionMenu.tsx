import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import type { Change } from "./changes.js";
import type { Setting } from "./rules.js";

interface MenuProps {
  name: string;
  setting: Setting;
  onChange: (change: Change) => void;
}

const choices = [
  ["lift", "No restriction", "Runs or asks as it otherwise would."],
  ["ask", "Ask every time", "A person decides, whatever is granted."],
  ["deny", "Never", "Refused without asking anyone."],
] as const;

/** A plain button until it is first pressed: thousands of real menus take seconds to mount. */
export function RestrictionMenu({ name, setting, onChange }: MenuProps) {
  const [wanted, setWanted] = useState(false);
  const trigger = { className: "dots", "aria-label": `Restrict: ${name}`, title: "Ask or never" };
  if (!wanted) {
    return (
      <button type="button" {...trigger} aria-haspopup="menu" onClick={() => setWanted(true)} />
    );
  }
  const { grant, restriction, heldBy } = setting;
  return (
    <DropdownMenu.Root defaultOpen modal={false}>
      <DropdownMenu.Trigger {...trigger} />
      <DropdownMenu.Portal container={document.querySelector("main")}>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          <DropdownMenu.RadioGroup value={restriction?.decision ?? "lift"}>
            {choices.map(([change, label, hint]) => (
              <DropdownMenu.RadioItem key={change} value={change} onSelect={() => onChange(change)}>
                <DropdownMenu.ItemIndicator asChild>
                  <Check />
                </DropdownMenu.ItemIndicator>
                {label}
                <span className="hint">{hint}</span>
              </DropdownMenu.RadioItem>
            ))}
          </DropdownMenu.RadioGroup>
          {grant && (restriction ?? heldBy) && (
            <DropdownMenu.Item onSelect={() => onChange("revoke")}>
              Revoke its grant
              <span className="hint">It would apply again without the restriction.</span>
            </DropdownMenu.Item>
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
