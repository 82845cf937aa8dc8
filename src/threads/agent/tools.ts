import type { ToolEntry } from "../../catalog/tool.js";
import { QuestionsInput } from "../../contract/questions.js";

const area = "builder";

const text = (description: string) => ({ type: "string", description });

const filePath = text("The file's path from the project's root, such as src/App.tsx.");

const takes = (properties: Record<string, object>, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

/** What the agent can do. People read these in the catalogue, and the model reads the same words. */
export const agentTools = [
  {
    name: "project_list",
    area,
    action_label: "List project files",
    running_label: "Listing project files",
    label: "Listed project files",
    description: "Lists the files and directories in one directory of the app's project.",
    write: false,
    input_schema: takes({ path: text("The directory. The project's root if left out.") }, []),
  },
  {
    name: "project_read",
    area,
    action_label: "Read a project file",
    running_label: "Reading a project file",
    label: "Read a project file",
    description: "Reads one text file of the app's project.",
    write: false,
    input_schema: takes({ path: filePath }),
  },
  {
    name: "project_check",
    area,
    action_label: "Check the app",
    running_label: "Checking the app",
    label: "Checked the app",
    description: "Builds the app as publishing would and reports the errors. Publishes nothing.",
    write: false,
    input_schema: takes({}),
  },
  {
    name: "project_write",
    area,
    action_label: "Write a project file",
    running_label: "Writing a project file",
    label: "Wrote a project file",
    description: "Creates a file, with any directories above it, or replaces all that it holds.",
    write: true,
    input_schema: takes({ path: filePath, content: text("The whole of the file.") }),
  },
  {
    name: "project_edit",
    area,
    action_label: "Edit a project file",
    running_label: "Editing a project file",
    label: "Edited a project file",
    description: "Replaces one passage of a file. The passage must occur there exactly once.",
    write: true,
    input_schema: takes({
      path: filePath,
      old_text: { ...text("The passage, exactly as the file has it."), minLength: 1 },
      new_text: text("What takes its place."),
    }),
  },
  {
    name: "project_delete",
    area,
    action_label: "Delete from the project",
    running_label: "Deleting from the project",
    label: "Deleted from the project",
    description: "Deletes a file, or a directory with all that it holds. There is no undo.",
    write: true,
    destructive: true,
    input_schema: takes({ path: text("The file or directory, from the project's root.") }),
  },
  {
    name: "project_run",
    area,
    action_label: "Run a command",
    running_label: "Running a command",
    label: "Ran a command",
    description:
      "Runs a bash command at the project's root, in a sandbox without network, node or npm. It can change or delete any file of the project.",
    write: true,
    grantable: false,
    input_schema: takes({ command: { ...text("The command line or script."), minLength: 1 } }),
  },
  {
    name: "ask_user",
    area,
    action_label: "Ask you questions",
    running_label: "Asking you questions",
    label: "Asked you questions",
    description: "Puts questions to the person and waits for the answers.",
    write: false,
    questions: true,
    input_schema: { ...QuestionsInput },
  },
] as const satisfies ToolEntry[];

export type AgentToolName = (typeof agentTools)[number]["name"];

export const isAgentTool = (name: string): name is AgentToolName =>
  agentTools.some((tool) => tool.name === name);

/** Asking for an app is consent to write its files. */
export const grantedByPrompt: AgentToolName[] = ["project_write", "project_edit"];
