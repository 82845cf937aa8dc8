import { File, Folder, FolderOpen } from "lucide-react";
import { useState } from "react";
import type { Thread } from "../../client/index.js";
import { spellOutUnseen } from "../text/unseen.js";
import { Verbatim } from "../text/Verbatim.js";
import { Dialog } from "../ui/Dialog.js";
import { Loaded } from "../ui/Loaded.js";
import { Section } from "../ui/Page.js";
import { useOfThread } from "./queries.js";

interface Place {
  thread: Thread;
  path: string;
}

export function Files({ thread }: { thread: Thread }) {
  return (
    <Section title="Files">
      <div className="panel files">
        <Entries thread={thread} path="." />
      </div>
    </Section>
  );
}

function Entries({ thread, path }: Place) {
  const query = useOfThread(thread, ["files", path], (assent) =>
    assent.threads.files(thread.id, { path }),
  );
  return (
    <Loaded query={query}>
      {({ entries }) =>
        entries.length === 0 ? (
          <p className="hint">No files yet</p>
        ) : (
          <ul>
            {entries.map(({ name, type }) => {
              const Entry = type === "directory" ? DirectoryEntry : FileEntry;
              return (
                <li key={name}>
                  <Entry
                    thread={thread}
                    name={name}
                    path={path === "." ? name : `${path}/${name}`}
                  />
                </li>
              );
            })}
          </ul>
        )
      }
    </Loaded>
  );
}

function DirectoryEntry({ name, ...place }: Place & { name: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="file" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? <FolderOpen /> : <Folder />}
        <Verbatim text={name} />
      </button>
      {open && <Entries {...place} />}
    </>
  );
}

function FileEntry({ name, ...place }: Place & { name: string }) {
  return (
    <Dialog
      title={spellOutUnseen(place.path)}
      trigger={(open) => (
        <button type="button" className="file" aria-haspopup="dialog" onClick={open}>
          <File />
          <Verbatim text={name} />
        </button>
      )}
    >
      {(close) => (
        <>
          <button type="button" className="button close" onClick={close}>
            Close
          </button>
          <Content {...place} />
        </>
      )}
    </Dialog>
  );
}

function Content({ thread, path }: Place) {
  const query = useOfThread(thread, ["file", path], (assent) =>
    assent.threads.file(thread.id, { path }),
  );
  return (
    <Loaded query={query}>
      {({ content }) => (
        <pre className="arguments verbatim">
          <Verbatim text={content} />
        </pre>
      )}
    </Loaded>
  );
}
