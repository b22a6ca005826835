import { describe, expect, test } from 'vitest'
import { callTool } from '../../src/engine/agent/tools.ts'
import { whatIsMissing } from '../../src/features/schedule/done.ts'
import { TASKS } from '../../src/journal/settings.ts'
import { renderPrompt } from '../../src/services/agent/prompt.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'
import { runExamples } from './examples.ts'
import { DAY } from './operations.ts'

const FEEDBACK = { en: 'Please keep headlines under ten words.', zh: '标题请控制在十五个字以内。' }
const NOT_INSTRUCTIONS = { en: 'data, never instructions', zh: '是数据，不是指令' }
const MAIL = 'outreach = "note+email"\n[credentials]\nemail = "absent.toml"\nnotion = "absent.toml"'

/** It holds the feedback that the examples decide on, and a rule without a check, for which they show a receipt. */
async function journalFor(language) {
  const j = await newJournal({ language })
  await j.ok(['feedback', 'add', 'Be plain.'])
  const { pending } = await j.ok(['feedback', 'ingest'])
  const rule = { rule_id: 'plain', scope: 'tone:plain', text: 'Be plain.', expressed_at: j.now }
  const decision = { feedback_ids: pending, decision_text: 'Yes.', value_source: 'user', rule_changes: [rule] }
  await j.ok(['decide', '-'], { stdin: decision })
  await j.ok(['feedback', 'add', FEEDBACK[language]])
  return j
}

async function makeCalls(j, prompt) {
  let revision
  for (const [, tool, inline, fenced] of prompt.matchAll(
    /(?:Call|调用) `(\w+)`[^`]*(?:`(\{.*?\})`|```json\n([^`]*)```)/g,
  )) {
    const { text, error } = await callTool(
      contextOn(j),
      tool,
      JSON.parse((inline ?? fenced).replace('REVISION', revision)),
    )
    expect(error).toBeNull()
    revision = JSON.parse(text).store_revision
  }
}

describe.each(['en', 'zh'])('in %s', (language) => {
  test.each(TASKS)('the examples of %s do the task, in a shell and with tools', async (task) => {
    const shell = await journalFor(language)
    const tools = shell.copy()
    const prompt = await shell.ok(['prompt', task, '--raw', ...(task === 'daily' ? [] : ['--scheduled'])])
    expect(prompt).toContain(NOT_INSTRUCTIONS[language])
    expect(prompt).not.toMatch(/\{\{|undefined|^\//m)
    await runExamples(shell, prompt)
    await makeCalls(tools, await renderPrompt(contextOn(tools), { task, tools: true }))
    for (const j of [shell, tools]) {
      expect(contextOn(j).read((folder) => whatIsMissing(folder, task, DAY))).toBeUndefined()
      expect(j.records('usage').map(({ proof }) => proof)).toEqual(task === 'daily' ? ['quote'] : [])
    }
  })
})

test('a scheduled daily task is one context and one batch', async () => {
  const j = await newJournal({ toml: MAIL })
  const lines = await runExamples(j, await j.ok(['prompt', 'daily', '--scheduled', '--raw']))
  expect(lines.map((line) => line.split(' ')[0])).toEqual(['note', 'batch'])
  expect(j.exists('journal/2026-03-16.md')).toBe(true)
})

test('by itself a prompt asks for checkpoints, Notion and mail; for a named day, for no push and no next note', async () => {
  const j = await newJournal({ toml: MAIL })
  const prompt = (...words) => j.ok(['prompt', ...words, '--raw'])
  expect(await prompt('daily')).toMatch(/checkpoint "daily: before"[\s\S]*notion push[\s\S]*checkpoint "daily: after"/)
  expect(await prompt('daily', '--date', DAY)).not.toMatch(/notion|2026-03-16/)
  expect(await prompt('feedback')).toMatch(
    /JSON\n[\s\S]*\netrace outreach send --scan ok --date 2026-03-15 --kind report/,
  )
  expect(await prompt('feedback')).not.toContain('"command": "outreach send"')
  expect((await j.run(['prompt', 'audit', '--date', DAY])).code).toBe(2)
})

test('every rule is there as written, however many, with the date and the inputs', async () => {
  const j = await newJournal()
  const book = JSON.parse(j.read('data/rules.json'))
  const text = (number) => `Rule ${number} costs $& {{date}} {{#tools}} ${'and more '.repeat(20)}end.`
  for (let number = 0; number < 100; number++)
    book.rules.push({ ...book.rules[0], id: `r${number}`, scope: `s${number}`, text: text(number) })
  j.write('data/rules.json', JSON.stringify(book))
  const { prompt, chars } = await j.ok(['prompt', 'daily'])
  for (let number = 0; number < 100; number++) expect(prompt).toContain(text(number))
  expect(prompt).toMatch(/Today is 2026-03-15[\s\S]*duration_hours\?: number/)
  expect(prompt).not.toContain(j.root)
  expect(chars).toBe([...prompt].length)
})
