import { useId } from "react";
import type { Call, Question, QuestionsInput } from "../../client/index.js";
import { Verbatim } from "../text/Verbatim.js";
import { submitting, textOf } from "../ui/form.js";
import { Arguments } from "./Arguments.js";

interface QuestionsProps {
  id: string;
  call: Call;
  disabled: boolean;
  onAnswer: (answers: Record<string, unknown>) => void;
}

export function Questions({ id, call, disabled, onAnswer }: QuestionsProps) {
  const { questions, ...rest } = call.input as QuestionsInput;
  const answer = (fields: FormData) =>
    onAnswer(
      Object.fromEntries(questions.map((it, index) => [it.id, answerTo(it, `q${index}`, fields)])),
    );
  return (
    <form id={id} className="stack" onSubmit={submitting(answer)}>
      {questions.map((question, index) => (
        <QuestionField
          key={question.id}
          question={question}
          name={`q${index}`}
          disabled={disabled}
        />
      ))}
      {Object.keys(rest).length > 0 && <Arguments caption="The rest of its input" values={rest} />}
    </form>
  );
}

function QuestionField(props: { question: Question; name: string; disabled: boolean }) {
  const { question, name, disabled } = props;
  const { type, prompt, options = [], required = true } = question;
  const id = useId();
  const asked = (
    <>
      <Verbatim text={prompt} />
      {!required && <span className="hint"> (optional)</span>}
      {type === "multi_select" && <span className="hint"> Choose all that apply.</span>}
    </>
  );
  if (type === "text") {
    return (
      <div className="question stack">
        <label htmlFor={id}>{asked}</label>
        <textarea
          id={id}
          className="input"
          name={name}
          rows={2}
          required={required}
          disabled={disabled}
        />
      </div>
    );
  }
  const single = type === "single_select";
  return (
    <fieldset className="question stack" disabled={disabled}>
      <legend>{asked}</legend>
      {options.map(({ label, description }, index) => (
        <label key={index} className="choice">
          <input
            type={single ? "radio" : "checkbox"}
            name={name}
            value={index}
            required={single && required}
          />
          <span>
            <Verbatim text={label} />{" "}
            {description && (
              <span className="hint">
                <Verbatim text={description} />
              </span>
            )}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

/** Options go by position, since a form changes the line ends in a value. */
function answerTo({ type, options = [] }: Question, name: string, fields: FormData) {
  if (type === "text") return textOf(fields, name) ?? null;
  const labels = fields.getAll(name).map((index) => options[Number(index)]?.label);
  if (labels.length === 0) return null;
  return type === "single_select" ? labels[0] : labels;
}
