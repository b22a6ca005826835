/** Checks every note. Years of them are sifted on a second thread, while the caller reads the logs. */
import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { noteProblems } from '../../journal/problems.ts'
import type { Context } from '../context.ts'

/** Fewer notes are read before a thread has started. */
const WORTH_A_THREAD = 1200

async function suspects(context: Context, paths: string[]): Promise<string[]> {
  if (paths.length < WORTH_A_THREAD) return paths
  const workerData = { root: context.settings.data_dir, paths }
  const [found] = await once(new Worker(context.asset('dist/thread.cjs'), { workerData }), 'message')
  return found
}

export function inspectNotes(context: Context): { count: number; problems: Promise<string[]> } {
  const paths = context.read((folder) => folder.noteDays().flatMap(folder.noteFiles))
  // The thread sees neither a write in progress nor what a dry run has staged, so its finds are read again.
  const problems = suspects(context, paths).then((found) =>
    context.read((folder) => found.flatMap((path) => noteProblems(path, folder.readFile(path)))),
  )
  return { count: context.read((folder) => folder.noteDays().length), problems }
}
