import { spawn, type ChildProcessWithoutNullStreams as Child } from 'node:child_process';
import { createInterface } from 'node:readline';
import { debug, Uri, workspace, type DebugSession, type Disposable } from 'vscode';
import { program } from '../program';

export const ENGINE_PORT_SETTING = 'UnrealAngelscript.unrealConnectionPort';
const DEFAULT_ENGINE_PORT = 27099;

/** Hazelight's setting names the engine's port. This extension never changes it. */
export function enginePort(): number {
  return workspace.getConfiguration().get<number>(ENGINE_PORT_SETTING) ?? DEFAULT_ENGINE_PORT;
}

/** Each proxy takes a free port, so that two windows never compete for one. */
export function portArguments(engine: number): string[] {
  return ['--port', '0', '--engine-port', String(engine)];
}

interface Proxy {
  /** The project's folder and the engine's port. */
  key: string;
  child: Child;
  isWatcher: boolean;
  /** It is rejected if the process ends before it listens. */
  listening: Promise<number>;
  port?: number;
}

/** The processes that translate between a project's sources and an engine: its watcher, or else an `asl debug`. */
export class Proxies implements Disposable {
  private readonly running = new Set<Proxy>();
  private readonly sessions = new Set<DebugSession>();
  private readonly listeners = [
    debug.onDidStartDebugSession(session => this.sessions.add(session)),
    debug.onDidTerminateDebugSession(session => {
      this.sessions.delete(session);
      this.stopSpares();
    }),
  ];

  /** Starts a proxy if there is none. */
  async portFor(folder: string, engine: number): Promise<number> {
    const key = keyOf(folder, engine);
    const alike = [...this.running].filter(proxy => proxy.key === key);
    const found = alike.find(proxy => proxy.isWatcher && proxy.port !== undefined) ?? alike.find(proxy => !proxy.isWatcher);
    const proxy = found ?? this.add(key, spawn(program(), ['debug', ...portArguments(engine)], { cwd: folder }), false);
    return proxy.listening;
  }

  /** Takes note of a watcher that was started with `--debug`. */
  addWatcher(folder: string, engine: number, child: Child): void {
    // The watcher's task shows why it failed.
    this.add(keyOf(folder, engine), child, true).listening.then(() => this.stopSpares(), () => undefined);
  }

  isListeningOn(port: unknown): boolean {
    return [...this.running].some(proxy => proxy.port !== undefined && proxy.port === port);
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
    for (const proxy of this.running) proxy.child.kill();
  }

  private add(key: string, child: Child, isWatcher: boolean): Proxy {
    const proxy: Proxy = { key, child, isWatcher, listening: portOf(child).then(port => (proxy.port = port)) };
    this.running.add(proxy);
    child.on('close', () => this.running.delete(proxy));
    return proxy;
  }

  /** An `asl debug` is spare once a watcher does its job, unless a debug session still goes through it. */
  private stopSpares(): void {
    const all = [...this.running];
    for (const proxy of all.filter(proxy => !proxy.isWatcher)) {
      const isReplaced = all.some(other => other.isWatcher && other.key === proxy.key && other.port !== undefined);
      const isInUse = [...this.sessions].some(session => session.configuration.port === proxy.port);
      if (!isReplaced || isInUse) continue;
      this.running.delete(proxy);
      void proxy.listening.then(() => proxy.child.kill(), () => undefined);
    }
  }
}

function keyOf(folder: string, engine: number): string {
  return `${Uri.file(folder).toString()} ${engine}`;
}

function portOf(child: Child): Promise<number> {
  return new Promise((resolve, reject) => {
    let lastError = 'it ended at once';
    createInterface(child.stderr).on('line', line => {
      if (line.startsWith('error')) lastError = line.replace(/^error\S* /, '');
    });
    createInterface(child.stdout).on('line', line => {
      const port = /^listening on 127\.0\.0\.1:(\d+)$/.exec(line)?.[1];
      if (port) resolve(Number(port));
    });
    child.on('error', reject);
    child.on('close', () => reject(new Error(lastError)));
  });
}
