import { Check, Copy } from "lucide-react";
import { useState } from "react";

export function Copyable({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div className="copyable">
      <pre className="grow">{text}</pre>
      {/* Browsers offer the clipboard only over HTTPS and on localhost. */}
      {isSecureContext && (
        <button type="button" className="button quiet" onClick={copy}>
          {copied ? <Check /> : <Copy />}
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
