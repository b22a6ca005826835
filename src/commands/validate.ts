import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import * as z from 'zod'
import { sum } from '../core/numbers.ts'
import { counted } from '../core/wording.ts'
import { LOGS } from '../features/logs.ts'
import type { Context } from '../services/context.ts'
import { CHAIN_LOGS, inspectLogs, inspectRecords } from '../services/validate/inspect.ts'
import { fileProblems } from '../services/validate/note-problems.ts'
import { repair } from '../services/validate/repair.ts'
import { type Job, type Sifted, takeLogs } from '../services/validate/sift.ts'
import { dropCache } from '../store/cache.ts'
import { statIfAny } from '../store/disk.ts'
import { logPath } from '../store/layout.ts'
import { RUN_VALIDATE } from '../store/transaction.ts'
import { action } from './declaration.ts'

const SHOWN = 40

/** Fewer bytes of logs are read before a thread has started. */
const WORTH_A_THREAD = 4_000_000

/** Years of files are shared with a second thread, which sees neither a write in progress nor what a dry run has staged. */
async function inspect(context: Context) {
  const { data_dir: root, note_path, other_note_paths, note_locale, sidecar } = context.settings
  const sizeOf = (name: string) => statIfAny(`${root}/${logPath(name)}`)?.size ?? 0
  const logs = LOGS.flatMap((log) => (CHAIN_LOGS.includes(log) ? [] : log.name)).sort((a, b) => sizeOf(b) - sizeOf(a))
  const takers = new Int32Array(new SharedArrayBuffer(4 * logs.length))
  const workerData: Job = { root, settings: { note_path, other_note_paths, note_locale, sidecar }, logs, takers }
  const isShared = sum(logs.map(sizeOf)) >= WORTH_A_THREAD && !context.dryRun
  const sifting = isShared ? once(new Worker(context.asset('dist/thread.cjs'), { workerData }), 'message') : []
  function* announced() {
    for (const log of takeLogs(workerData)) {
      if (isShared) context.progress({ busy: `Checking ${logPath(log.name)}` })
      yield log
    }
  }
  const early = context.read((folder) => inspectLogs(folder, announced()), { cached: false })
  const [sifted]: Sifted[] = await sifting
  return context.read(
    (folder) => {
      const { problems, checked } = inspectRecords(folder, early, sifted?.soundLogs)
      const suspects = sifted?.suspectNotes ?? folder.noteDays().flatMap(folder.noteFiles)
      const inNotes = suspects.flatMap((path) => fileProblems(folder, path))
      return { problems: [...problems, ...inNotes], checked }
    },
    { cached: false },
  )
}

function repairAll(context: Context): string[] {
  const { dryRun, settings } = context
  if (!dryRun) dropCache(settings.data_dir)
  const repaired = context.mutate(repair, 'rewrites')
  if (!dryRun) context.read((folder) => LOGS.map((log) => folder.months(log)))
  return repaired
}

export default action({
  summary: 'Check every note, record and feedback chain, and the settings',
  access: 'agent',
  audience: 'owner',
  fieldAccess: { repair: 'shell' },
  input: z.strictObject({
    repair: z
      .boolean()
      .default(false)
      .describe('Mend what has one right answer, and rebuild the cache. Deletes nothing'),
  }),
  examples: ['validate', 'validate --repair --dry-run'],
  writes: true,
  diagnostic: true,
  async run(context, input) {
    const repaired = input.repair ? repairAll(context) : undefined
    const { problems, checked } = await inspect(context)
    // The problems say this in full, and after a repair it is no longer so.
    for (const warning of context.warnings) if (warning.endsWith(RUN_VALIDATE)) context.warnings.delete(warning)
    return { ok: problems.length === 0, problems, checked, ...(repaired && { repaired }) }
  },
  failure: ({ problems }) => (problems.length > 0 ? `${problems.length} problem(s)` : undefined),
  view: ({ ok, problems, checked, repaired, ...call }, ui) => [
    'dry_run' in call && !!repaired?.length && ui.header('What a repair would report'),
    repaired?.map(ui.done),
    ok
      ? ui.done(`All is sound: ${counted(checked.notes, 'note')} and ${counted(checked.records, 'record')}`)
      : ui.failed(counted(problems.length, 'problem')),
    problems.slice(0, SHOWN).map(ui.bullet),
    problems.length > SHOWN && ui.remark(`and ${problems.length - SHOWN} more; --json lists all`),
    !ok && !repaired && ui.command('etrace validate --repair --dry-run', 'See what can be mended'),
  ],
})
