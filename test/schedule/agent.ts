/** A scripted agent. Tick starts a real program, which hands the job to a function in the test's process. */
import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

const TASKS = ['calibrate', 'feedback', 'daily', 'g', 'audit']

/** A `[tasks]` table with every other task off. */
export const onlyTasks = (times) =>
  `[tasks]\n${TASKS.map((task) => `${task} = ${JSON.stringify(times[task] ?? false)}\n`).join('')}`

export function setAgent(journal, command, more = '') {
  const local = journal.exists('trace.local.toml') ? journal.read('trace.local.toml') : ''
  const table = `[agent]\ncommand = ${JSON.stringify(command)}\n${more}`
  journal.write('trace.local.toml', `${local.replace(/\[agent\][\s\S]*/, '')}\n${table}`)
}

/** Checkpoints are most of a job's cost. Until `journal.hasGit` is set they fail at once, which holds up no job. */
export function withoutGit(journal) {
  const env = journal.env
  journal.env = () => ({ ...env(), ...(!journal.hasGit && { PATH: journal.home }) })
  return journal
}

/** The least that passes each task's test. */
export const LEAST_WORK = {
  calibrate: (j, date) => j.ok(['outreach', 'send', '--scan', 'ok', '--date', date]),
  async feedback(j) {
    const { pending } = await j.ok(['feedback', 'ingest'])
    await j.ok(['decide', '-'], { stdin: { feedback_ids: pending, decision_text: 'Noted.', value_source: 'user' } })
  },
  daily: (j, date) => j.ok(['note', 'write', date, 'headline', '-'], { stdin: `Scored at ${j.now}` }),
  g: (j, date) => j.ok(['g', 'predict', '-'], { stdin: { date, items: [] } }),
  audit: (j, date) => j.ok(['audit', 'weekly', '--as-of', date]),
}

/** Returns the list of the jobs that the agent was started for, as `TASK DATE`. */
export async function startAgent(journal, work = LEAST_WORK) {
  const started = []
  const faults = []
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    const chunks = []
    socket.on('data', (chunk) => chunks.push(chunk))
    socket.on('end', async () => {
      const call = JSON.parse(Buffer.concat(chunks).toString())
      const { ETRACE_TASK, ETRACE_DATE } = call.env
      started.push(`${ETRACE_TASK} ${ETRACE_DATE}`)
      try {
        await work[ETRACE_TASK](journal, ETRACE_DATE, call)
        socket.end('0')
      } catch (fault) {
        faults.push(fault)
        socket.end('1')
      }
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    if (faults.length > 0) throw faults[0]
  })
  setAgent(journal, [process.execPath, join(import.meta.dirname, 'relay.cjs'), String(server.address().port)])
  return started
}

/** Ticks at an instant, and gives each run as `TASK DATE OUTCOME`. */
export async function tickAt(journal, now) {
  journal.now = now
  const { json, stderr } = await journal.run(['schedule', 'tick'])
  if (!json.ran) throw new Error(stderr)
  return json.ran.map(({ task, date, outcome }) => `${task} ${date} ${outcome}`)
}
