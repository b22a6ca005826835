/** What Notion refuses, what lands late, and what stays home. */
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { startNotion, textOf } from './server.ts'

async function day(text) {
  const j = await newJournal()
  const notion = await startNotion(j)
  onTestFinished(notion.close)
  const write = (words) => j.write('journal/2026-03-15.md', words)
  write(text)
  return { notion, write, push: () => j.ok(['notion', 'push']), page: () => notion.pages()[0] }
}

function dropFirstAppend(notion, landing) {
  notion.misbehave = (route) => {
    if (route !== 'PATCH blocks/ID/children') return undefined
    notion.misbehave = () => undefined
    return { landsAfter: landing() }
  }
}

test('an image that Notion refuses becomes a link, wherever it stands, and is not offered again', async () => {
  const text =
    'one\n\n![lake](https://example.org/a)\n\n![hill](https://example.org/b.png)\n\n- two\n\n  ![](https://example.org/c)'
  const { notion, write, push, page } = await day(text)
  expect((await push()).status).toBe('pushed')
  expect(textOf(page())).toBe('one\nlake\nhill\ntwo\nhttps://example.org/c')
  expect(page().children.map(({ type }) => type)).toEqual(['paragraph', 'paragraph', 'image', 'bulleted_list_item'])
  expect(page().children[1].content.rich_text[0].text.link.url).toBe('https://example.org/a')
  write(text.replace('b.png', 'b'))
  await push()
  expect([page().children[2].type, notion.refused.length]).toEqual(['paragraph', 3])
})

test.each([
  ['# Spring %% secret %%\n\nopen %% secret %% still', 'open  still'],
  ['open\n\n%%\nsecret\n\n- secret\n%%\n\nafter', 'open\nafter'],
  ['open\n\n%% secret\n\n<!-- trace:user:journal -->\nsecret %%\n\nafter', 'open\nafter'],
  ['open\n\n%% secret, never closed\n\nsecret', 'open'],
  ['---\nplace: home %% secret %%\n---\n| a %% secret %% |\n| - |', 'place: home\na'],
  ['`%% code %%` and 100%% sure', '%% code %% and 100%% sure'],
])('comments stay home: %j', async (text, shown) => {
  const { push, page } = await day(text)
  await push()
  expect([textOf(page()), page().content.title]).toEqual([shown, expect.not.stringContaining('secret')])
})

test('an append whose connection drops, and which lands after it was sent again, is there once', async () => {
  const { notion, push, page } = await day('one\n\ntwo')
  notion.setCredentials({ settle_seconds: 1 })
  dropFirstAppend(notion, () => sleep(300))
  expect((await push()).status).toBe('pushed')
  await sleep(300)
  expect(textOf(page())).toBe('one\ntwo')
})

test('one that lands later still is taken out by the next push, and the one after makes no call', async () => {
  const { notion, push, page } = await day('one\n\ntwo')
  notion.setCredentials({ settle_seconds: 0 })
  let land
  dropFirstAppend(notion, () => new Promise((resolve) => (land = resolve)))
  await push()
  land()
  await sleep(0)
  expect(page().children).toHaveLength(4)
  await push()
  expect(textOf(page())).toBe('one\ntwo')
  expect((await push()).recorded).toBe(false)
})
