/** A few fictional days that call every command, and store every kind of record. */
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { startModel } from '../ai/server.ts'
import { startMail } from '../mail/servers.ts'
import { startNotion } from '../notion/server.ts'
import { openJournal, tempDir } from '../support/journal.ts'

const [DAY, NOTE] = ['2026-03-02', 'journal/2026-03-02.md']
const estimate = { provenance: 'model_inference', source: 'a slow afternoon', confidence: 'medium' }
const levels = { rhythm: 1, learning: 2, boundaries: 0, action: 3, reflection: 1, connection: 4 }
const CODES = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4']

async function journalling(j, call) {
  await call('note')
  await call('note new 2026-03-01')
  await call('note add', 'A slow afternoon by the river with @robin #walk #sleep:7h. 河边很安静。')
  await call('pad log 4 --word mellow --note unhurried --at 09:00')
  await call('pad log 1 2 3 --at 10:00')
  await call('pad remove --last')
  j.write(
    NOTE,
    j
      .read(NOTE)
      .replace(/\| Noon .*/, '| Noon | 3 | 2 | 4 | calm | lunch |')
      .replace(/(\| B1 [^|]*\|) +/, '$1 7 '),
  )
  await call('note read-ratings')
  await call('pad add -', {
    points: ['noon', 'afternoon'].map((slot) => ({
      date: DAY,
      slot,
      P: 2,
      A: 2,
      D: 3,
      duration_hours: 2,
      ...estimate,
      self_value: { P: 3, A: 2, D: 4 },
      reason: 'it reads worse',
    })),
  })
  for (const ordinary of [3, 4]) {
    await call('xp score -', {
      date: DAY,
      levels,
      ordinary,
      events: [{ event_id: 'swim', occurred_on: DAY, points: 5, title: 'A swim' }],
    })
  }
  for (const [date, codes] of [
    ['2026-03-01', CODES.slice(1)],
    ['2026-02-28', CODES],
    [DAY, CODES],
  ]) {
    await call('g predict -', {
      date,
      items: codes.map((code, at) => ({ code, value: at + 1, ...estimate, self_value: 9, reason: 'it reads worse' })),
    })
  }
  await call('g feedback -', { prediction_id: 'P-20260228-1', targets: { B1: 6 }, text: 'I slept well.' })
  for (const line of ['g report', 'g chart', 'pad chart', 'pad chart --week']) await call(line)
}

async function feedbackLoop(j, call, mail) {
  for (const key of ['answered', 'mailed', 'skipped', 'open']) {
    const evidence = { kind: 'quote', text: 'A slow afternoon' }
    await call('question add -', {
      source: 'note',
      date: DAY,
      evidence,
      candidates: ['rest', 'boredom'],
      uncertainty: `Which, ${key}?`,
      dimensions: ['P'],
      dedupe_key: key,
    })
  }
  await call('outreach check')
  await call('outreach send --scan ok')
  await mail.reply(mail.sent[0], '[Q-20260302-2] rest')
  await call('question answer Q-20260302-1 --pick 1')
  await call('question skip Q-20260302-3 --reason stale')
  await call('question follow-up Q-20260302-4 Any-thoughts?')
  await call('feedback add Short headlines.')
  await call('feedback add A passing whim.')
  j.write(NOTE, j.read(NOTE).replace('Short headlines.', 'Short headlines, please.').replace('A passing whim.', ''))
  const { pending } = await call('feedback ingest')
  const rule = (rule_id, scope, check) => ({ rule_id, scope, text: `The ${rule_id} rule.`, expressed_at: j.now, check })
  const rules = [
    rule('short', 'headline:length'),
    rule('shorter', 'headline:length', { block: 'headline', max_words: 4 }),
    rule('calm', 'mood:calm'),
  ]
  for (const change of rules)
    await call('decide -', {
      feedback_ids: pending,
      decision_text: 'Agreed.',
      value_source: 'user',
      rule_changes: [change],
    })
  await call('decision pending D-20260302-3 --reason waiting')
  await call('note write today headline - --override shorter --reason clash', 'Far too long for the rule')
  j.write(NOTE, j.read(NOTE).replace('Far too long for the rule', 'My own headline'))
  await call('note write today headline -', 'By the river')
  const after = 'You walked by the river with Robin.'
  await call('batch -', {
    request_id: 'first',
    operations: [{ command: 'note write', input: { date: DAY, block: 'narrative', text: after } }],
  })
  await call('usage add -', {
    task: 'daily',
    target: NOTE,
    rule_version: 12,
    decision_ids: ['D-20260302-3'],
    before: '',
    after,
    status: 'changed',
    verified_readback: true,
  })
  const { edit_id } = await call('note rewrite --pattern walked --with strolled')
  await call(`note resolve ${edit_id} accept`)
  await call('outreach send --scan ok --kind report --decision D-20260302-2 --summary Done')
  await call('rules retire calm --reason enough')
  await call('audit weekly')
}

async function everydayWords(call, outside) {
  await call('checkin --mood 4 --done run --not-done yoga --amount steps=9000 --text Soup')
  await call('amend --mood 3')
  await call('rate B2=4')
  await call('note add', 'I must ring the vet. #sertraline:50mg #bring')
  await call('note add --private', 'A thing that I keep to myself.')
  await call('note add', 'A sentence to erase for good.')
  await call('note forget erase for good --yes')
  await call('note add', 'A line to take back.')
  await call('undo')
  await call('pad log 5 --at 08:00')
  await call('undo')
  await call('undo --list')
  await call('note merge-copies')
  await call('track set sleep --goal 8h')
  await call('track event started therapy')
  await call('track score gad7 1 1 0 2 0 1 0')
  writeFileSync(join(outside, 'scale.csv'), 'Date,Weight (kg)\n2026-02-26,71.5\n')
  await call(`import ${outside}/scale.csv --date-column Date`)
  await call('config set day_starts_at 04:00')
  await call('config unset day_starts_at')
}

async function keepingInMind(call) {
  const evidence = { date: DAY, quote: 'ring the vet' }
  await call('memory add -', { kind: 'goal', text: 'Ring the vet', due: '2026-03-04', evidence })
  await call('remember Robin is my neighbour --alias Rob')
  await call('remember Mend the gate --kind goal')
  await call('memory close M-20260302-3 --outcome done')
  await call('remember A passing thought')
  await call('memory forget M-20260302-4')
  await call('summary write -', { period: '2026-W10', text: 'A quiet start.', cites: [evidence] })
  await call('feedback relay Fewer adjectives.')
  await call('feedback relay Not this.')
  await call('feedback withdraw RELAYED-20260302-2')
  await call('care')
  await call('care flag -', { date: '2026-02-27', quote: 'An old entry' })
  await call('care clear 2026-02-27')
  await call('note mute 2026-02-27')
}

/** These only read, and their answers must stay the same for a stored folder. */
export const READINGS = [
  ...['pad', 'g', 'xp', 'feedback', 'decision', 'usage'].map((word) => `${word} list`),
  ...['question list --all', 'rules list --all', 'rules why shorter', 'rules history headline:length'],
  ...['note show', 'note list', 'note search river', 'validate'],
  ...['memory list --all', 'summary list', 'track list', 'read --last 7', 'pad accuracy'],
]

const MORE_READINGS = [
  ...[
    'note context',
    'review --week',
    'findings',
    'prompt daily',
    'note add Later --dry-run',
    'validate --repair --dry-run',
  ],
  ...['recall river', 'track show sleep', 'track compare mood --since 2026-03-01', 'config', 'review --year --brief'],
  ...['docs agents', 'docs list', 'docs search mood', 'docs sections mood', 'docs read mood', 'docs schema decide'],
]

async function machinery(j, call, outside) {
  await call('checkpoint')
  execFileSync('git', ['init', '-q', '--bare', join(outside, 'remote.git')], { env: j.env() })
  await call(`export --format json --out ${outside}/all.json`)
  await call(`schedule --target cron --out ${outside}/cron`)
  for (const line of ['schedule tick', 'schedule status', 'schedule check']) await call(line)
  const { url } = await startModel(j, 'openai', [
    { text: 'ready' },
    { calls: [{ name: 'ping', input: { message: 'hello' } }] },
    { text: 'done' },
  ])
  for (const line of [
    `ai set custom --url ${url} --model model-1 --no-test`,
    'ai',
    'ai models',
    'ai test',
    'run daily --dry-run',
    'run daily',
  ])
    await call(line)
  j.write('trace.local.toml', `git_remote = "${outside}/remote.git"\n`)
  await call('checkpoint --sync')
  await call(`init --from ${outside}/remote.git --dir ${outside}/joined`)
}

/** Returns every call with its outcome, and the folder as it was before git and the scheduler came to it. */
export async function tour() {
  const outside = tempDir()
  const j = openJournal(join(tempDir(), 'journal'), `${DAY}T09:00:00Z`)
  const calls = []
  async function call(line, stdin) {
    j.now = new Date(Date.parse(j.now) + 60_000).toISOString()
    const { code, json, stderr } = await j.run([...line.split(' '), '--json'], { stdin })
    if (code === 2) throw new Error(`${line}: ${stderr}`)
    calls.push({ words: line.split(' '), code, json })
    return json
  }
  await call(`init --dir ${j.root} --timezone Europe/Berlin`)
  const settings = j.read('trace.toml')
  const [mail, notion] = [await startMail(j), await startNotion(j)]
  try {
    await journalling(j, call)
    await feedbackLoop(j, call, mail)
    await call('notion push')
  } finally {
    await Promise.all([mail.close(), notion.close()])
  }
  j.write('trace.toml', settings)
  writeFileSync(
    join(outside, 'daylio.csv'),
    'full_date,date,weekday,time,mood,activities,note_title,note\n2026-02-27,February 27,Friday,20:00,good,reading,,An old entry\n',
  )
  await call(`import ${outside}/daylio.csv`)
  await everydayWords(call, outside)
  await keepingInMind(call)
  for (const line of [...READINGS, ...MORE_READINGS]) await call(line)
  const folder = j.copy()
  await machinery(j, call, outside)
  return { calls, folder }
}
