// Loaded into a server under test. Files in FAULTY_DISK tell it how to treat the write-ahead log.
// It is killed once it has opened a file whose path ends in CRASH_AT.
const fs = require("node:fs");

const signal = (name) => `${process.env.FAULTY_DISK}/${name}`;
const { openSync, fsyncSync, writeSync } = fs;
const isLog = new Map();

fs.openSync = (path, ...rest) => {
  const file = openSync(path, ...rest);
  const { CRASH_AT } = process.env;
  if (CRASH_AT && String(path).endsWith(CRASH_AT)) process.kill(process.pid, "SIGKILL");
  isLog.set(file, String(path).includes("pg_wal"));
  return file;
};

function failOn(name, file, code) {
  if (!isLog.get(file) || !fs.existsSync(signal(name))) return;
  throw Object.assign(new Error(`${code}: as the test asked`), { code });
}

fs.writeSync = (file, ...rest) => {
  failOn("full", file, "ENOSPC");
  return writeSync(file, ...rest);
};

fs.fsyncSync = (file) => {
  failOn("broken", file, "EIO");
  while (isLog.get(file) && fs.existsSync(signal("slow"))) {
    fs.writeFileSync(signal("syncing"), "");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  fsyncSync(file);
};
