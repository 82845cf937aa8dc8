import { codePoint, spellOutUnseen, splitAtUnseen } from "./unseen.js";

/** Past this, an element for each mark would freeze the page. */
const MOST_PIECES = 2000;

/** A browser can take minutes to lay out one huge paragraph. A block ends at a space if it can. */
const BLOCK_LENGTH = 20_000;
const BLOCK = new RegExp(`.{1,${BLOCK_LENGTH}}(?:\\s|$)|.{1,${BLOCK_LENGTH}}`, "gsu");

/** Someone else's text, whole, with nothing in it hidden and no say over the text beside it. */
export function Verbatim({ text }: { text: string }) {
  return <bdi dir="ltr">{text.length > BLOCK_LENGTH ? inBlocks(text) : withMarks(text)}</bdi>;
}

function withMarks(text: string) {
  const pieces = splitAtUnseen(text);
  if (pieces.length > MOST_PIECES) return inBlocks(text);
  return pieces.map((piece, index) =>
    index % 2 === 0 ? (
      piece
    ) : (
      <mark key={index} className="unseen" title="An invisible or direction-changing character">
        {codePoint(piece)}
      </mark>
    ),
  );
}

const inBlocks = (text: string) =>
  spellOutUnseen(text)
    .match(BLOCK)
    ?.map((block, index) => (
      <span key={index} className="text-block">
        {block}
      </span>
    ));
