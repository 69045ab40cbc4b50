import { compiled } from "./module";
import type { Progress } from "./types";
import type { Message, Tasks } from "./worker";

interface News {
  completions: Progress | { total: string };
  count: Progress;
}

interface Waiter {
  resolve: (value: never) => void;
  reject: (error: Error) => void;
  onNews?: (news: never) => void;
}

export class Cancelled extends Error {}

/** A worker that starts when it is first asked. */
export class Helper {
  private worker?: Worker;
  private waiters: Waiter[] = [];

  ask<Name extends keyof Tasks>(
    name: Name,
    args: Parameters<Tasks[Name]>,
    onNews?: (news: Name extends keyof News ? News[Name] : never) => void,
  ): Promise<ReturnType<Tasks[Name]>> {
    return new Promise((resolve, reject) => {
      this.waiters.push({ resolve, reject, onNews });
      (this.worker ??= this.start()).postMessage([name, ...args]);
    });
  }

  /** Rejects all that was asked with `Cancelled`. A busy worker hears nothing, so it is ended. */
  cancel(): void {
    if (this.waiters.length > 0) this.end(new Cancelled());
  }

  private end(reason: Error): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const waiter of this.waiters.splice(0)) waiter.reject(reason);
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (worker === this.worker) this.hear(data);
    };
    worker.onerror = () => {
      if (worker === this.worker)
        this.end(new Error("a worker could not start; try again, or reload the page"));
    };
    worker.postMessage(compiled);
    return worker;
  }

  private hear(message: Message): void {
    if ("news" in message) this.waiters[0]?.onNews?.(message.news as never);
    else if ("value" in message) this.waiters.shift()?.resolve(message.value as never);
    else if (!message.crashed) this.waiters.shift()?.reject(new Error(message.error));
    else
      this.end(new Error("the work failed, most likely for want of memory; try a smaller board"));
  }
}
