/** Two journals that differ only in the words of their private passages give an agent or an outsider the same output. */
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'
import { composeMailText } from '../../src/features/loop/outreach.ts'
import { pageOf } from '../../src/features/notion/page.ts'
import { TASKS } from '../../src/journal/settings.ts'
import { contextOn } from '../support/context.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { connect } from './client.ts'
import { wordsOf } from './examples.ts'
import { DAY, question, reading, write } from './operations.ts'

const EVE = '2026-03-14'
const LAST_YEAR = '2025-03-15'
const pathOf = (day) => `journal/${day}.md`
/** Every private word starts so, which shows a leak even where both journals have it. */
const SECRET = /zq[a-z]{4}/i

const word = fc.stringMatching(/^zq[a-z]{4,8}$/)
const sentence = fc.array(word, { minLength: 5, maxLength: 9 }).map((words) => words.join(' '))
const secrets = fc.record({ line: sentence, wish: sentence, old: sentence, eve: sentence, feeling: word, tag: word })

/** The words are first copied into every kind of record, and only then marked private. */
async function journalWith({ line, wish, old, eve, feeling, tag }) {
  const j = await newJournal({ demo: true })
  const edit = (day, change) => j.write(pathOf(day), change(j.read(pathOf(day))))
  j.write(pathOf(LAST_YEAR), `${old}.\n\nAn open walk.\n`)
  await j.ok(['note', 'add', `${line}. #${tag}:3 @${tag}`])
  await j.ok(['note', 'add', eve, '--date', EVE])
  await j.ok(['pad', 'log', '2', '--word', feeling, '--note', eve, '--date', EVE, '--at', '11:11'])
  await j.ok(['pad', 'log', '2', '--word', feeling, '--note', `${tag} #private`, '--at', '11:12'])
  const { added } = await j.ok(['feedback', 'add', wish])
  const evidence = { provenance: 'model_inference', source: line, confidence: 'low' }
  const check = { block: 'headline', must_contain: [wish.split(' ')[0]] }
  const rule = { rule_id: 'wish', scope: 'wish', text: `Mind this: ${wish}`, expressed_at: j.now, check }
  const decision = { feedback_ids: added, decision_text: `Agreed: ${wish}`, value_source: 'user', rule_changes: [rule] }
  const receipt = { task: 'daily', target: pathOf(DAY), rule_version: 1, before: '', after: line, status: 'blocked' }
  const operations = [
    write('narrative', `Lunch.\n\nYou wrote: ${line}.\n\nA year ago: "${old}".\n\nYesterday, ${eve}.`),
    { command: 'decide', input: decision },
    reading(evidence),
    { command: 'g predict', input: { date: DAY, items: [{ code: 'B3', value: 3, ...evidence }] } },
    question({ kind: 'quote', text: line }),
    { command: 'usage add', input: { ...receipt, feedback_ids: added, verified_readback: true } },
    { command: 'outreach send', input: { scan: 'ok' } },
    { command: 'note show', input: {} },
    { command: 'note search', input: { query: 'Lunch', ai: true } },
  ]
  await j.ok(['batch', '-'], { stdin: { request_id: 'copies', operations } })
  edit(DAY, (text) => text.replace(`@${tag}`, '$& #private').replace(`\n${wish}`, '$& #private'))
  edit(LAST_YEAR, (text) => text.replace('.', '. #private'))
  edit(EVE, (text) => `---\nprivate: true\n---\n${text}`)
  return Object.assign(j, { operations, rule })
}

/** The examples of each command that an agent is offered, as dry runs where they write. */
async function examples() {
  const found = []
  for (const name of COMMAND_NAMES) {
    const command = await loadCommand(name)
    if (command.access !== 'agent' || name.startsWith('docs')) continue
    const writes = command.kind === 'mutation' || command.writes
    for (const example of command.examples.filter((line) => !/--html|--edit| -e\b/.test(line)))
      found.push({ command, argv: [...wordsOf(example), ...(writes ? ['--dry-run'] : [])] })
  }
  return found
}

const READS = [
  ...[DAY, EVE, LAST_YEAR].map((date) => ['note show', { date }]),
  ['note context', { days: 3 }],
  ['note search', { pattern: '$$$ALL', from: EVE }],
  ['note search', { pattern: '$$$ALL', from: EVE, ai: true }],
  ['note search', { query: 'zq' }],
  ['rules why', { id: 'wish' }],
  ['rules list', { all: true }],
  ...['pad list', 'g list', 'question list', 'feedback list', 'usage list', 'decision list'].map((name) => [name, {}]),
].map(([command, input]) => ({ command, input }))

async function outputsOf(j) {
  const [outputs, cwd] = [{}, tempDir()]
  const run = async (argv, options) => {
    const { stdout, stderr } = await j.run(argv, { cwd, ...options })
    outputs[`${argv.join(' ')} ${Object.keys(outputs).length}`] = stdout + stderr
  }
  // The person's calls fill the caches first.
  for (const argv of [['note', 'search', 'walk'], ['review'], ['recall', 'walk']]) await j.ok([...argv, '--pretty'])
  for (const { command, argv } of await examples()) {
    const { exampleFile = '' } = command
    const content = typeof exampleFile === 'string' ? exampleFile : JSON.stringify(exampleFile)
    for (const file of argv.filter((part) => /^FILE$|\.(json|md)$/.test(part))) writeFileSync(join(cwd, file), content)
    await run(argv)
  }
  for (const argv of [[], ['note', 'show'], ['review', '--week'], ['pad', 'list'], ['rules', 'list']])
    await run([...argv, '--pretty'], { env: { ETRACE_AS: 'agent' } })
  for (const task of TASKS) await run(['prompt', task])
  await run(['batch', '-'], { stdin: READS })
  await run(['batch', '-'], { stdin: [write('headline', 'Against the rule')] })
  await run(['rules', 'retire', 'wish', '--reason', 'over', '--dry-run'])
  await run(['review', '--week', '--share', '--html', 'shared.html', '--pretty'])
  for (const file of ['book.md', 'days.csv']) await j.ok(['export', file], { cwd })
  for (const file of ['shared.html', 'book.md', 'days.csv']) outputs[file] = readFileSync(join(cwd, file), 'utf8')

  const mcp = await connect(j)
  for (const read of READS) outputs[`mcp ${JSON.stringify(read)}`] = JSON.stringify(await mcp.call('read', read))
  outputs.resource = JSON.stringify(await mcp.client.readResource({ uri: `etrace://notes/${DAY}` }))
  await mcp.close()
  contextOn(j, { audience: 'outside' }).read((folder) => {
    outputs.mail = composeMailText(folder, { date: DAY, scan: 'ok' }).text
    outputs.notion = JSON.stringify([DAY, EVE].map((day) => pageOf(folder, day, folder.note(day)).blocks))
  })
  return outputs
}

/** Revisions, and the ids and hashes of feedback, are hashes of the words. */
const withoutHashes = (j, text) =>
  text
    .replaceAll(j.root, '<root>')
    .replace(/(?<=store_revision\\*": ?\\*"|--expect-revision )[^"\\\s]+/g, '<revision>')
    .replace(/etrace-test-\w+\/t-\w+|\b[0-9a-f]{10,64}\b/g, '<hash>')

test('the words of private passages make no difference to any output', { timeout: 300_000 }, async () => {
  const seen = []
  for (const words of fc.sample(secrets, { seed: 14, numRuns: 2 })) {
    const j = await journalWith(words)
    const outputs = await outputsOf(j)
    const replay = await j.ok(['batch', '-'], { stdin: { request_id: 'copies', operations: j.operations } })
    expect(JSON.stringify(await j.ok(['note', 'show', '--show-private']))).toContain(words.line)
    const all = { ...outputs, replay: JSON.stringify(replay), stored: j.read('data/requests.jsonl') }
    const leaks = Object.entries(all).flatMap(([name, text]) =>
      SECRET.test(text) ? `${name}: ${/.{0,80}zq[a-z]{4}/is.exec(text)}` : [],
    )
    expect(leaks).toEqual([])
    expect(Object.values(outputs).filter((text) => text.includes('"internal"'))).toEqual([])
    seen.push(Object.entries(outputs).map(([name, text]) => [name, withoutHashes(j, text)]))
  }
  expect(seen[0].length).toBeGreaterThan(80)
  for (const [at, [name, text]] of seen[0].entries()) expect.soft(seen[1][at][1], name).toBe(text)
})
