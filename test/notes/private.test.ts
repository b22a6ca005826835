import { readFileSync } from 'node:fs'
import { format } from 'prettier'
import { expect, test } from 'vitest'
import { parseNote } from '../../src/document/note.ts'
import { withoutPrivate } from '../../src/document/public-note.ts'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const shown = (text) => withoutPrivate(parseNote(Buffer.from(text))).note.bytes.toString()
const savedForms = async (text) => [
  text,
  `\ufeff${text.replaceAll('\n', '\r\n')}`,
  await format(text, { parser: 'markdown' }),
]
const example = /```markdown\n(.*?)```/s.exec(
  readFileSync(new URL('../../docs/privacy.md', import.meta.url), 'utf8'),
)[1]

test.each([
  example,
  '---\n\n## private: true\n',
  '---\n\n## private: true\n\nwords\n\n---\n',
  '# Sunday\n\n---\ntags: [private]\n---\n',
  '---\ntags: [\n  day,\n  private\n]\n---\n',
  '---\n"tags": [private]\n---\n',
  '---\nTags:\n  - day\n\n  # and\n  - "#Private/health"\n---\n',
  '---\ntags: #private\n---\n',
  '---\n{ private: true }\n---\n',
  '---\nprivate:\n  true\n---\n',
  '---\nprivate: !!bool true\n---\n',
  '---\nsecrecy: &s true\nprivate: *s\n---\n',
  '---\ntags: ["\\x70rivate"]\n---\n',
  '---\nprivate: true\nprivate: false\n---\n',
  '---\ntitle: a: b\ntags: [private\n---\n',
  '---\ntags: [private\n',
  '+++\nprivate = true\n+++\n',
  '* * *\n\nprivate: true\n\n* * *\n',
  'private:: true\n',
  'title:: Sunday\ntags:: day, private\n',
  'Sunday #private\n===\n',
  '- private:: true\n',
  '- title:: Sunday\n  tags:: private\n',
  '# 2026-03-15\nprivate:: true\n',
  '# Sunday\n\nTags: #daily #private\n',
  '# 治疗\n#private\n',
  '<!-- trace:user:journal -->\n## Journal\n\n---\nprivate: true\n---\n',
])('a note that opens with %j is private', async (opening) => {
  for (const text of await savedForms(`${opening}\nfirst\n\n## More\n\nsecret\n`))
    expect(shown(text), text).not.toMatch(/first|secret/)
})

test.each([
  '---\nprivate: false\n---\n',
  '---\ntitle: A private view\n---\n',
  '---\n# private: true\nmood: 3\n---\n',
  '---\ntitle: a: b\n---\n',
  'Lunch\n\n---\n\nNote: a private view of the show\n',
  '# Private equity\n',
  '## Private lessons\n',
  '- tags:: private equity\n',
  '# Sunday\n\n#daily #run\n',
])('a note that opens with %j is not', (opening) => expect(shown(`${opening}\nopen`)).toBe(`${opening}\nopen`))

test.each([
  'secret #[[private]]',
  'secret #[[Private/Health]]',
  'secret #health/private',
  'secret *#private*',
  'secret @private',
  '- secret\n  private:: true\n  - secret',
  '> [!private]\n> secret\n>\n> secret',
  '> [!note] secret #private\n> - secret',
  'Therapy #private\n---\n\nsecret\n\n### secret\n\nsecret\n\nWork\n---',
  'Therapy #private\n===\n\nsecret\n\n## secret\n\nWork\n===',
  '## Therapy #private\n\nA secret.\n---\nsecret\n\n## Work',
  '## Therapy #private\n\n# run secret\n\nsecret\n\n## Work',
  'Therapy #private\n- secret\n- secret',
  'Therapy #private\n\n1. secret\n\n2. secret',
  'Therapy #private\n> secret',
  '<details>\n<summary>Therapy #private</summary>\n\nsecret\n\nsecret\n\n</details>',
  'Therapy #private\n- secret\n* secret\n1. secret',
  'Therapy #private\n> secret\n- secret\n```\nsecret\n```',
  '## Therapy\n#private\n\nsecret\n\nsecret\n\n## Work',
  '## Therapy\n\n# private\n\nsecret\n\nsecret\n\n## Work',
  'secret[^a] #private\n\nOpen.\n\n[^a]: secret\n\n    secret',
  'Therapy #private\n\n| secret |\n| --- |\n| secret |',
  'secret\n\n# private\n\nsecret',
  ...['#日记/private', '#santé/private', '＠private', '[tags:: private]', '[a](https://x.example/a)#private'].map(
    (mark) => `secret ${mark}`,
  ),
  ...[
    '#private #健康',
    '#private, #gefühle',
    '[[private]]',
    'private:: true',
    '**#private**',
    '%% #private %%',
  ].flatMap((tags) => [`## 治疗\n${tags}\n\nsecret\n\nsecret\n\n## Work`, `secret\n\n${tags}\n\nsecret`]),
  'secret [[Private#Health]]',
  'secret [private](private.md)',
  '- #+BEGIN_PRIVATE\n  secret\n  #+END_PRIVATE',
  '## Therapy\n#private\nsecret\n\nsecret\n\n## Work',
  '# Therapy\n#private\n\nsecret\n\nsecret\n\n# Work',
  '- secret\n  tags:: 日记，private',
  '> [!private|wide]\n> secret',
  '## Therapy #private\n\n今天和妈妈吵架了。\n---\nsecret\n\n## Work',
  'secret[^Note] #private\n\nOpen.\n\n[^note]: secret[^2]\n\nOpen.\n\n[^2]: secret',
  'Saw [her][1] #private\n\nOpen.\n\n[1]: https://secret.example',
  '治疗 #private\n\n1、secret\n\n• secret\n\n$$\nsecret\n$$',
  '<details>\n\n<summary>Therapy #private</summary>\n\n<details>\n\nx\n\n</details>\n\nsecret\n\n</details>',
  '- secret\n- secret\n\n#private\n\nsecret',
  '| a |\n| --- |\n| secret |\n| secret |\n#private\n\nsecret',
  '| Therapy #private |\n| --- |\n| secret |',
  '## Therapy #private\n\n%%\n## Draft\n%%\n\nsecret\n\n## Work',
  '## Therapy #private\n\nSee <!--\n\n# Draft\n\n-->\n\nsecret\n\n## Work',
  '## Therapy #private\n\n`%%` secret\n\n## Work %% a remark %%',
  '%%\n\n## Therapy #private\n\nsecret\n\n%%\n\nsecret\n\n## Work',
  '%% Therapy #private\n\nsecret\n\nsecret\n\n%%',
  ...['- a line\n', 'A line\n', '- ', 'Text '].map((lead) => `${lead}%% secret #private\n\n\`a%%b\`\n\nsecret\n%%`),
  '%% secret #private %%\n\nOpen.',
])('%j is withheld, and what surrounds it is not', async (passage) => {
  for (const text of await savedForms(`before\n\n${passage}\n\nafter\n`)) {
    expect(shown(text), text).not.toContain('secret')
    expect(shown(text), text).toMatch(/before.*after/s)
  }
})

test.each([
  '1. Therapy #private\n  - secret\n\n2. after',
  '- 治疗 #private\n\u3000\u3000- secret\n- after',
  '## Therapy #private\n\n今天和妈妈吵架了\n---\nsecret\n\n## after',
])('%j is withheld as it was meant, though Markdown reads it otherwise', (text) =>
  expect(shown(text)).toMatch(/^(?!.*secret).*after/s),
)

test.each(['always', 'never'])('properties still tag their block when prose is wrapped %s', async (proseWrap) => {
  for (let words = 0; words < 14; words++) {
    const text = `- before\n- ${'secret '.repeat(words + 1)}\n  tags:: health, private\n  id:: 1\n- after\n`
    const wrapped = await format(text, { parser: 'markdown', proseWrap })
    expect(shown(wrapped), wrapped).toMatch(/^(?!.*secret).*before.*after/s)
  }
})

test('a private section that ends the journal runs on below the blocks that etrace adds', async () => {
  const journal = await newJournal()
  journal.write(NOTE, 'Lunch.\n\n## Therapy #private\n\nfirst secret\n')
  await journal.ok(['note', 'write', 'today', 'headline', '-'], { stdin: 'A quiet day' })
  journal.append(NOTE, 'typed secret\n')
  const added = await journal.ok(['note', 'add', 'added secret'])
  expect(added).toMatchObject({ private: true, warnings: [expect.stringContaining('private section')] })
  journal.append(NOTE, '\n## Evening\n\nSupper.\n')
  expect((await journal.ok(['note', 'add', 'Tea'])).private).toBe(false)
  const context = JSON.stringify(await journal.ok(['note', 'context']))
  expect(context).not.toContain('secret')
  for (const open of ['Lunch', 'A quiet day', 'Supper', 'Tea']) expect(context).toContain(open)
})

test.each(['A secret #private', 'A secret\n\n#private', 'Worries #private\n- a secret'])(
  'a line added below %j is no part of it',
  async (passage) => {
    const journal = await newJournal()
    journal.write(NOTE, `${passage}\n`)
    for (const words of ['Tea', 'Supper']) expect((await journal.ok(['note', 'add', words])).private).toBe(false)
    const { text } = (await journal.ok(['note', 'context'])).days.at(-1).words[0]
    expect(text).toMatch(/^\[withheld\]\s+- 20:00 Tea\n- 20:00 Supper$/)
  },
)
