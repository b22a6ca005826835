import * as z from 'zod'
import { isObject, Text } from '../core/fields.ts'
import { counted } from '../core/wording.ts'
import { earlierResults, storeRequest } from '../features/batch/requests.ts'
import type { Journal } from '../journal/journal.ts'
import { CHECK_TASK, CHECKED_BATCH } from '../services/schedule/worker.ts'
import type { Change } from '../store/changes.ts'
import { action } from './declaration.ts'

const MOST_OPERATIONS = 1000

const Operation = z.strictObject({
  command: Text.overwrite((name) =>
    name
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/g, ' ')
      .replace(/^etrace /, ''),
  ).describe('Its name, such as "pad add"'),
  input: z
    .record(z.string(), z.unknown())
    .default({})
    .describe('As "docs schema" gives it. Any value may be {"$ref": "results[0].decision.id"}, from an earlier result'),
})

interface BatchResult {
  commands: string[]
  results: object[]
  replayed?: true
  changes?: Change[]
  store_revision?: string
}

/** What a result says of the whole day, and not of this operation. */
const STANDING = ['readings', 'pad', 'rules']

function idsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(idsIn)
  if (!isObject(value)) return []
  return Object.entries(value).flatMap(([key, field]) => {
    if (STANDING.includes(key)) return []
    const names = ['id', 'edit_id', 'added'].includes(key) ? [field].flat().filter((id) => typeof id === 'string') : []
    return names.length > 0 ? names : idsIn(field)
  })
}

/** An operation's result, cut down to what its sender does not know already. */
function briefResult(result: object): object {
  const ids = [...new Set(idsIn(result))]
  const heeded = Object.entries(result).filter(([key]) => ['warnings', 'care', 'diff'].includes(key))
  return { ...(ids.length > 0 && { ids }), ...Object.fromEntries(heeded) }
}

export default action({
  summary: 'Run several commands as one transaction: all of them, or none',
  access: 'shell',
  audience: 'agent',
  writes: true,
  checksOwnRevision: true,
  input: z.strictObject({
    request_id: Text.max(200).nullish().describe('Makes a retry safe: the same id returns the first result'),
    brief: z.boolean().nullish().describe('Return only the ids that each operation made, and warnings'),
    operations: z.array(Operation).min(1).max(MOST_OPERATIONS).describe('Run in order; later ones see earlier ones'),
  }),
  file: { json: true, list: 'operations', flags: ['brief'] },
  examples: ['batch batch.json --dry-run', 'batch batch.json'],
  exampleFile: {
    request_id: 'headline-1',
    operations: [
      { command: 'note read-ratings', input: { date: 'today' } },
      { command: 'note write', input: { date: 'today', block: 'headline', text: 'A slow start, then a walk.' } },
    ],
  },
  async run(context, { request_id, operations, brief }): Promise<BatchResult> {
    const { commands, coverNotes, run, onlyReads, replay: readAgain } = await context.engine.loadBatch(operations)
    if (context.env.ETRACE_TASK === CHECK_TASK)
      context.fork({ dryRun: false }).writeState(CHECKED_BATCH, request_id ?? null)
    const replay = (folder: Journal) => {
      coverNotes(folder)
      const results = request_id ? earlierResults(folder, request_id, operations) : undefined
      return results && { results: readAgain(folder, results), replayed: true as const }
    }
    // It always writes as an agent, whoever reads the results.
    const asAgent = { audience: 'agent', ...(context.showPrivate && ({ reads: 'owner' } as const)) } as const
    // A retry carries the revision that its own first commit made stale, so it is looked up before that is tested.
    const lookup = context.fork(asAgent)
    const earlier = request_id && context.expectRevision !== undefined ? lookup.read(replay) : undefined
    const call = earlier ? lookup : context.fork({ ...asAgent, expectRevision: context.expectRevision })
    const outcome =
      earlier ??
      (await call.mutateWhenFree((tx) => {
        const replayed = replay(tx)
        if (replayed) return replayed
        const results = run(tx)
        if (request_id)
          storeRequest(
            tx,
            request_id,
            operations,
            results.map((result, at) => (onlyReads[at] ? {} : result)),
          )
        return { results }
      }))
    for (const warning of call.warnings) context.warn(warning)
    context.withheld = call.withheld
    const [store_revision, changes] = [call.revision(), await call.changes()]
    // What a read returns is all that it was asked for.
    const results = outcome.results.map((result, at) => (brief && !onlyReads[at] ? briefResult(result) : result))
    return { commands, ...outcome, results, ...(context.dryRun && { changes }), store_revision }
  },
  view: ({ commands, replayed, changes, store_revision }, ui) => [
    ui.header(
      'Batch',
      counted(commands.length, 'operation'),
      replayed ? 'committed earlier; nothing was written now' : !changes && 'committed',
    ),
    commands.map((name) => ui.hang(ui.good('  ✓ '), name)),
    changes &&
      !replayed && ['', ui.command(`etrace batch FILE --expect-revision ${store_revision}`, 'To commit just this:')],
  ],
})
