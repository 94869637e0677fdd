// Runs `verify lsp` for VS Code: a trusted book's own program, or else the installed one.

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { commands, languages, window, workspace, ProgressLocation } = require("vscode");
const { CloseAction, ErrorAction, LanguageClient } = require("vscode-languageclient/node");

/** Files go by their endings, since their languages depend on what other extensions there are. */
const MANUSCRIPTS = [
  { scheme: "file", pattern: "**/*.{md,markdown,qmd,rmd,Rmd,tex,ltx,latex,typ}" },
  ...["markdown", "quarto", "latex", "typst"].map((language) => ({ scheme: "untitled", language })),
];

const output = window.createOutputChannel("verify", { log: true });

/** @type {{ child: import("node:child_process").ChildProcess, client: Client } | undefined} */
let server;
/** @type {Promise<void> | undefined} The latest restart. There is none until a manuscript is opened. */
let restarting;
let isRestartWaiting = false;

/** It neither restarts nor announces a server that has failed: `start` says what happened, once. */
class Client extends LanguageClient {
  /** @param {import("node:child_process").ChildProcess} child */
  constructor(child) {
    super("verify", async () => child, {
      documentSelector: MANUSCRIPTS,
      outputChannel: output,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue }),
        closed: () => ({ action: CloseAction.DoNotRestart }),
      },
    });
  }

  /** @type {LanguageClient["error"]} */
  error(message, data) {
    if (this.isRunning()) super.error(message, data, false);
  }
}

/** @param {import("vscode").ExtensionContext} context */
function activate(context) {
  /** @param {import("vscode").TextDocument} document */
  const startFor = (document) => !restarting && languages.match(MANUSCRIPTS, document) && restart();
  const renew = () => restarting && restart();
  context.subscriptions.push(
    commands.registerCommand("verify.restart", restart),
    workspace.onDidOpenTextDocument(startFor),
    workspace.onDidGrantWorkspaceTrust(renew),
    workspace.onDidChangeWorkspaceFolders(renew),
    workspace.onDidChangeConfiguration((it) => it.affectsConfiguration("verify.path") && renew()),
    workspace.onDidSaveTextDocument(({ fileName }) => {
      const book = trustedBook();
      if (book && isInside(fileName, path.join(book, "verify"))) renew();
    }),
  );
  workspace.textDocuments.forEach(startFor);
}

/** A build that is under way is left to finish, and all that ask meanwhile share one restart. */
function restart() {
  if (isRestartWaiting) return;
  isRestartWaiting = true;
  restarting = Promise.resolve(restarting)
    .then(stop)
    .then(() => {
      isRestartWaiting = false;
      return start();
    })
    .catch((error) => void complain(`verify could not be started: ${error}`));
}

/** @param {string} message */
async function complain(message) {
  if (await window.showErrorMessage(message, "Restart the server")) restart();
}

async function start() {
  const book = trustedBook();
  const cargo = book && findProgram("cargo");
  const installed = workspace.getConfiguration("verify").get("path") || "verify";
  const program = cargo || findProgram(installed);
  if (!program) return void complain(whatToInstall(installed));

  const args = cargo ? ["run", "--quiet", "--", "lsp"] : ["lsp"];
  output.clear();
  output.info(program, ...args);
  const child = spawn(program, args, { cwd: book ?? os.homedir(), windowsHide: true });
  const client = new Client(child);
  server = { child, client };

  child.on("error", (error) => output.error(error.message));
  child.on("close", () => {
    if (server?.child !== child) return;
    output.show(true);
    const isUnbuilt = cargo && !client.initializeResult;
    complain(`${isUnbuilt ? "The book did not build" : "verify has stopped"}. See the output.`);
  });

  const note = cargo
    ? {
        location: ProgressLocation.Notification,
        title: "Building the book’s verify. The first time takes minutes.",
      }
    : { location: ProgressLocation.Window, title: "Starting verify" };
  await window.withProgress({ ...note, cancellable: true }, (_, token) => {
    token.onCancellationRequested(stop);
    return client.start().catch(() => {});
  });
}

async function stop() {
  if (!server) return;
  const { child, client } = server;
  server = undefined;
  await client.stop().catch(() => {});
  child.kill();
}

/** The first book that a workspace folder is, or is in. Building one runs its code, which takes trust. */
function trustedBook() {
  return workspace.isTrusted ? folders().map(bookAround).find(Boolean) : undefined;
}

/** @type {(folder: string) => string | undefined} */
function bookAround(folder) {
  if (["verify/main.rs", "chapters"].every((it) => fs.existsSync(path.join(folder, it))))
    return folder;
  return path.dirname(folder) === folder ? undefined : bookAround(path.dirname(folder));
}

/**
 * A program's full path. Given only a name, Windows would look in the current folder first, and so
 * would any system with `.` on its PATH.
 * @param {string} name
 */
function findProgram(name) {
  const file = process.platform === "win32" && !path.extname(name) ? `${name}.exe` : name;
  const places = [
    ...(process.env.PATH ?? "").split(path.delimiter),
    path.join(os.homedir(), ".cargo", "bin"),
  ];
  const candidates = path.isAbsolute(file) ? [file] : places.map((place) => path.join(place, file));
  return candidates.filter((it) => path.isAbsolute(it)).find(mayRun);
}

/** Nothing is run from an untrusted folder, or from the book around it. @param {string} file */
function mayRun(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    const untrusted = workspace.isTrusted ? [] : folders().map((it) => bookAround(it) ?? it);
    const real = fs.realpathSync.native;
    const holdsIt = (/** @type {string} */ it) =>
      isInside(file, it) || isInside(real(file), real(it));
    return fs.statSync(file).isFile() && !untrusted.some(holdsIt);
  } catch {
    return false;
  }
}

/** @param {string} installed */
function whatToInstall(installed) {
  if (trustedBook())
    return "This book needs cargo. Install Rust from https://rustup.rs, and restart VS Code.";
  const where = workspace.isTrusted ? "" : " outside this untrusted workspace";
  return (
    `There is no program “${installed}”${where}. Install it with “cargo install --path . --bin verify” ` +
    "in verify’s repository, or set verify.path to its full path."
  );
}

function folders() {
  return (workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === "file")
    .map(({ uri }) => uri.fsPath);
}

/** @type {(file: string, folder: string) => boolean} */
function isInside(file, folder) {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

module.exports = { activate, deactivate: stop };
