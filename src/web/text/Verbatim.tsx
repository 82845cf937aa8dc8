import { codePoint, spellOutUnseen, splitAtUnseen } from "./unseen.js";

/** Past this, an element for each mark would freeze the page. */
const MOST_PIECES = 2000;

/** Someone else's text, whole, with nothing in it hidden and no say over the text beside it. */
export function Verbatim({ text }: { text: string }) {
  const pieces = splitAtUnseen(text);
  if (pieces.length > MOST_PIECES) return <bdi dir="ltr">{spellOutUnseen(text)}</bdi>;
  return (
    <bdi dir="ltr">
      {pieces.map((piece, index) =>
        index % 2 === 0 ? (
          piece
        ) : (
          <mark key={index} className="unseen" title="An invisible or direction-changing character">
            {codePoint(piece)}
          </mark>
        ),
      )}
    </bdi>
  );
}
