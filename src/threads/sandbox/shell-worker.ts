import { posix } from "node:path";
import { Bash, getCommandNames, type CommandName, type IFileSystem } from "just-bash";
import { Problem } from "../../contract/problem.js";
import { threadLimits } from "../../contract/threads.js";
import { clip } from "../clip.js";
import { MOUNT, projectPath, ROOT } from "../project/paths.js";
import {
  changesBetween,
  checkFileSize,
  checkProjectSize,
  type Project,
} from "../project/project.js";
import { answerTask } from "./answer-task.js";
import { commandLimits, type Command, type CommandResult } from "./run-command.js";

/** Buffers live outside the heap that the process is limited to, so each kind has its own limit. */
const BUFFER_BYTES = 2 * threadLimits.projectBytes;

// sqlite3 runs as WebAssembly, whose memory no limit here reaches.
const commands = getCommandNames().filter((name): name is CommandName => name !== "sqlite3");

answerTask<Command, CommandResult>(async ({ command, project }) => {
  const bash = await shellWith(project);
  const { exitCode, stdout, stderr } = await bash
    .exec(command, { rawScript: true })
    // Some failures of the file system, such as a full one, are thrown instead of printed.
    .catch((error: unknown) => ({ exitCode: 1, stdout: "", stderr: String(error) }));

  const report = [`Exit code: ${exitCode}`];
  if (stdout) report.push(`stdout:\n${clip(stdout, commandLimits.outputLength)}`);
  if (stderr) report.push(`stderr:\n${clip(stderr, commandLimits.outputLength)}`);
  try {
    const { after, links } = await readBack(bash.fs);
    if (links > 0) report.push("Symbolic links are not kept. Copy the file instead.");
    return { report: report.join("\n"), succeeded: true, changes: changesBetween(project, after) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    report.push(`${error.message} None of the command's changes were kept.`);
    return { report: report.join("\n"), succeeded: false };
  }
});

async function shellWith(project: Project): Promise<Bash> {
  const bash = new Bash({
    cwd: MOUNT,
    commands,
    executionLimits: {
      maxFileSystemBytes: BUFFER_BYTES,
      maxLiveBytes: 2 * BUFFER_BYTES,
      maxArchiveBytes: BUFFER_BYTES,
      maxArchiveEntryBytes: BUFFER_BYTES,
      maxOutputSize: BUFFER_BYTES,
      maxStringLength: threadLimits.projectBytes,
    },
  });
  await bash.fs.mkdir("/tmp", { recursive: true });
  for (const [path, content] of project) {
    if (content) await bash.fs.writeFile(`${MOUNT}/${path}`, content);
    else await bash.fs.mkdir(`${MOUNT}/${path}`, { recursive: true });
  }
  return bash;
}

/** The project as the command left it. Links are counted and never followed. */
async function readBack(fs: IFileSystem) {
  const after: Project = new Map();
  let links = 0;
  let bytes = 0;
  for (const mounted of fs.getAllPaths().sort()) {
    if (!mounted.startsWith(`${MOUNT}/`)) continue;
    const path = projectPath(mounted.slice(MOUNT.length + 1));
    // just-bash lets a command write below a file or a link, which no project can hold.
    const parent = posix.dirname(path);
    if (parent !== ROOT && after.get(parent) !== null) {
      throw new Problem("conflict", `${path} was written, but ${parent} is not a directory.`);
    }
    const { isFile, isSymbolicLink } = await fs.lstat(mounted);
    if (isSymbolicLink) {
      links += 1;
      continue;
    }
    const content = isFile ? await fs.readFileBuffer(mounted) : null;
    after.set(path, content);
    bytes += content?.length ?? 0;
    checkFileSize(path, content);
    checkProjectSize({ entries: after.size, bytes });
  }
  return { after, links };
}
