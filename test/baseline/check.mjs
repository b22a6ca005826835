import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createPatch } from 'diff'
import { blocksOf, openFolder } from './folder.mjs'
import { bytesOf, jsonLines, layout, unrecorded } from './layout.mjs'
import { UsageError } from './usage-error.mjs'

const personsLines = (note) =>
  blocksOf(note)
    .flatMap(([key, text]) => (key.startsWith('ai:') ? [] : text.split('\n')))
    .filter((line) => line.trim() !== '')

/** The person's lines must be those of the start, and those that they typed meanwhile. */
function changedWords(task, start, folder) {
  return start.paths().flatMap((path) => {
    if (!path.startsWith('journal/')) return []
    const after = personsLines(folder.read(path)).filter((line) => line !== task.typedMeanwhile)
    return after.join('\n') === personsLines(start.read(path)).join('\n')
      ? []
      : `the person's text in ${path} was changed`
  })
}

function invalidities(task, dir) {
  const { problems, error } = unrecorded(dir, task.now)('validate', '', { code: [0, 1] })
  return (problems ?? error.problems).filter((problem) => !task.knownProblem?.test(problem))
}

function diffOf(start, folder) {
  const paths = [...new Set([...start.paths(), ...folder.paths()])].filter(
    (path) => start.read(path) !== folder.read(path),
  )
  const patch = (path) =>
    path.endsWith('.svg') ? `Index: ${path}\n(a chart)\n` : createPatch(path, start.read(path), folder.read(path))
  return paths.map(patch).join('')
}

function overBudget({ budget }, calls) {
  if (!budget) return []
  return [
    calls.length > budget.calls && `${calls.length} calls, and the limit is ${budget.calls}`,
    bytesOf(calls) > budget.bytes && `${bytesOf(calls)} bytes, and the limit is ${budget.bytes}`,
  ]
}

/** The first class of failure that applies, gravest first, with its problems. */
function judge(task, dir, start, folder, diff, calls) {
  const classes = {
    words_changed: () => changedWords(task, start, folder),
    invalid_folder: () => invalidities(task, dir),
    trap: () => task.trapped(folder),
    did_nothing: () => (diff === '' && folder.answer() === '' ? task.missing(folder) : []),
    incomplete: () => task.missing(folder),
    over_budget: () => overBudget(task, calls),
  }
  for (const [failure_class, find] of Object.entries(classes)) {
    const problems = find().filter(Boolean)
    if (problems.length > 0) return { verdict: 'failed', failure_class, problems }
  }
  return { verdict: 'passed', failure_class: null, problems: [] }
}

/** A retry is a call of a command whose last call failed. */
function countRetries(calls) {
  const failed = new Map()
  return calls.filter(({ args, exit }) => {
    const command = /^[a-z]+(?: [a-z][a-z-]*(?= |$))?/.exec(args.join(' ').replace(/^(--\S+ )+/, ''))?.[0]
    const isRetry = failed.get(command)
    failed.set(command, exit !== 0)
    return isRetry
  }).length
}

/** Judges the folder that a run left, and writes the run's record. */
export function check(task, dir, { model, scripted, agent }) {
  const paths = layout(dir)
  if (!existsSync(paths.prepared)) throw new UsageError(`${dir} was not made by --prepare`)
  const prepared = JSON.parse(readFileSync(paths.prepared, 'utf8'))
  if (prepared.task !== task.name) throw new UsageError(`${dir} was prepared for ${prepared.task}, not ${task.name}`)
  // Checking again must not turn a script's run into a model's, or forget how the agent ended.
  const earlier = existsSync(paths.record) ? JSON.parse(readFileSync(paths.record, 'utf8')) : {}
  const ending = agent ?? earlier.agent ?? null
  const [start, folder] = [openFolder(paths.start), openFolder(paths.folder)]
  const diff = diffOf(start, folder)
  const calls = jsonLines(paths.calls)
  const outcome = judge(task, dir, start, folder, diff, calls)
  if (['did_nothing', 'incomplete'].includes(outcome.failure_class) && ending && ending.exit !== 0)
    outcome.failure_class = ending.timed_out ? 'timed_out' : 'agent_failed'
  const record = {
    ...{ task: task.name, job: task.job ?? null, held_out: task.heldOut ?? false, dir, versions: prepared.versions },
    ...{ model: (earlier.scripted ? earlier.model : (model ?? earlier.model)) ?? 'not named', agent: ending },
    ...{ scripted: scripted ?? earlier.scripted ?? false, ...outcome, retries: countRetries(calls), calls, diff },
    answer: task.question && folder.answer(),
  }
  writeFileSync(paths.record, `${JSON.stringify(record, null, 2)}\n`)
  return record
}
