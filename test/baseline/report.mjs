import { max, median, min, sum } from 'simple-statistics'
import { bytesOf } from './layout.mjs'

const groups = (records, keyOf) =>
  [...new Set(records.map(keyOf))].map((key) => [key, records.filter((record) => keyOf(record) === key)])
const passed = (records) =>
  `${records.filter(({ verdict }) => verdict === 'passed').length} of ${records.length} passed`
const spread = (numbers) =>
  min(numbers) === max(numbers) ? `${numbers[0]}` : `${min(numbers)}-${max(numbers)}, median ${median(numbers)}`
const nameOf = ({ task, held_out }) => (held_out ? `${task} (held out)` : task)
const refused = ({ calls }) => calls.filter(({ exit }) => exit === 2).length
const bytes = ({ calls }) => bytesOf(calls)
const callCounts = (records) => records.map(({ calls }) => calls.length)
const isLookUp = ({ args }) => args[0] === 'docs' || args.includes('--help')

function table(rows) {
  const widths = rows[0].map((_, column) => max(rows.map((row) => String(row[column]).length)))
  return rows
    .map((row) =>
      row
        .map((cell, column) => String(cell).padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

function section([agent, records]) {
  const runs = records.map((run) => [
    nameOf(run),
    run.failure_class ?? 'passed',
    run.calls.length,
    refused(run),
    run.retries,
    bytes(run),
  ])
  const tasks = groups(records, nameOf).map(([name, runs]) => [name, passed(runs), spread(callCounts(runs))])
  const failures = records.filter(({ problems }) => problems.length > 0)
  const daily = records.filter(({ job }) => job === 'daily')
  const heldOut = records.filter(({ held_out }) => held_out)
  const summary = [
    `Calls a run: ${spread(callCounts(records))}`,
    `Bytes a run: ${spread(records.map(bytes))}`,
    daily.length > 0 &&
      `Calls a daily run: ${spread(callCounts(daily))}; without docs and --help: ${spread(daily.map(({ calls }) => calls.filter((call) => !isLookUp(call)).length))}`,
    `Calls that ended in exit 2: ${sum(records.map(refused))} of ${sum(callCounts(records))}`,
    heldOut.length > 0 && `Held out: ${passed(heldOut)}`,
  ]
  return [
    agent,
    table([['task', 'verdict', 'calls', 'exit 2', 'retries', 'output bytes'], ...runs]),
    tasks.length < runs.length && table([['task', 'runs', 'calls'], ...tasks]),
    ...failures.map(({ task, dir, problems }) => [`${task} failed, and is kept in ${dir}`, ...problems].join('\n  ')),
    summary.filter(Boolean).join('\n'),
  ]
}

const agentOf = ({ scripted, model, versions }) =>
  `${scripted ? `Not a model (${model})` : `Model: ${model}`}; ${versions.etrace}, commit ${versions.commit}, Node ${versions.node}`

/** Runs of different agents or versions are never pooled, but for the last line. */
export const report = (records) =>
  [
    ...groups(records, agentOf).flatMap(section).filter(Boolean),
    `These are counts of a few runs. No difference between them is claimed to be significant.\n${passed(records)}`,
  ].join('\n\n')
