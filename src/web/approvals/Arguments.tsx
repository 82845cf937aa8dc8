import { Verbatim } from "../text/Verbatim.js";

/** Deeper or larger than this, JSON is easier to read than a table, and far quicker to draw. */
const MOST_DEPTH = 4;
const MOST_VALUES = 1000;

/** A call's input or answers. All of it is shown: nothing is cut, folded or scrolled out of sight. */
export function Arguments({ caption, values }: { caption: string; values: object }) {
  return (
    <figure>
      <figcaption className="caption">{caption}</figcaption>
      <div className="arguments">
        {Object.keys(values).length === 0 ? (
          <p className="muted">None</p>
        ) : countValues(values) > MOST_VALUES ? (
          <Json value={values} />
        ) : (
          <Value value={values} depth={0} />
        )}
      </div>
      <p className="note unseen-note">
        Each marked code is a character that is invisible, or that changes the direction of text.
      </p>
    </figure>
  );
}

function Value({ value, depth }: { value: unknown; depth: number }) {
  if (typeof value === "string") return <Text text={value} />;
  if (!isFilled(value)) return <span className="literal">{JSON.stringify(value)}</span>;
  if (depth >= MOST_DEPTH) return <Json value={value} />;
  if (Array.isArray(value)) {
    return (
      <ol>
        {value.map((item, index) => (
          <li key={index}>
            <Value value={item} depth={depth + 1} />
          </li>
        ))}
      </ol>
    );
  }
  return (
    <dl>
      {Object.entries(value).map(([name, item]) => (
        <div key={name}>
          <dt>
            <Text text={name} />
          </dt>
          <dd>
            <Value value={item} depth={depth + 1} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

const HIDDEN_EDGE = /^$|^[\s"]|[ \t]$|^.*\n$/;
const LIKE_A_LITERAL = /^(true|false|null|\[\]|\{\}|-?\d[\d.e+-]*)$/;

/** Text whose edges would not show, or that could be taken for another value, is put in quotes. */
const needsQuotes = (text: string) => HIDDEN_EDGE.test(text) || LIKE_A_LITERAL.test(text);

function Text({ text }: { text: string }) {
  return (
    <div className="verbatim">
      <Verbatim text={needsQuotes(text) ? `"${text}"` : text} />
    </div>
  );
}

function Json({ value }: { value: unknown }) {
  return (
    <pre className="verbatim">
      <Verbatim text={JSON.stringify(value, null, 2)} />
    </pre>
  );
}

const isFilled = (value: unknown): value is object =>
  typeof value === "object" && value !== null && Object.keys(value).length > 0;

const countValues = (value: unknown): number =>
  isFilled(value)
    ? Object.values(value).reduce((sum: number, item) => sum + countValues(item), 1)
    : 1;
