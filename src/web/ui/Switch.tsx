interface SwitchProps {
  name: string;
  on: boolean;
  busy: boolean;
  disabled: boolean;
  describedBy?: string;
  onChange: (on: boolean) => void;
}

export function Switch({ name, on, busy, disabled, describedBy, onChange }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={name}
      aria-checked={on}
      aria-busy={busy}
      aria-describedby={describedBy}
      disabled={disabled}
      onClick={() => onChange(!on)}
    />
  );
}
