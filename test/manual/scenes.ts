/** What each page says of its examples. `follow` in reader.ts explains the form. */
import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { asset } from '../../src/package.ts'
import { zipOf } from '../import/support.ts'

export const TODAY = 'journal/2026-03-15.md'
export const having = (text) => expect.stringContaining(text)
export const including = (...items) => expect.arrayContaining(items.map((item) => expect.objectContaining(item)))
const sample = (name) => readFileSync(asset(`test/import/fixtures/${name}`))
const textsOf = (found) => found.map(({ text }) => text).join('\n')

const VAULT = {
  'Vault/Daily/2025-11-03.md': '---\nmood: 10\n---\nA day at the coast. #walk\n',
  'Vault/Daily/2026-03-14.md': '---\nmood: 1\n---\n## Log\n\nRain.\n\n## Later\n',
}
export function writeVault({ files }) {
  for (const [path, text] of Object.entries(VAULT)) files.write(path, text)
}
export function expectVaultUntouched({ files }) {
  for (const [path, text] of Object.entries(VAULT)) expect(files.read(path)).toBe(text)
}

const aYearOn = async ({ journal }) => (await journal.ok(['today'], { now: '2027-03-14T12:00:00Z' })).on_this_day

const WORRY = 'A worry that is mine alone'

export const SCENES = {
  'first-week': {
    fresh: true,
    claims: {
      init: (result, { journal }) => expect(result.root).toBe(journal.root),
      'Walked to the lake after work': { line: '- 20:00 Walked to the lake after work' },
      today: { journal: having('Walked to the lake') },
      'mood 4': { reading: { P: 4 } },
      'mood tired': { reading: { word: 'tired' } },
      'Ran with': { trackers: including({ name: 'run', value: 5 }, { name: 'sleep', value: 7.5 }, { kind: 'person' }) },
      'track list': { total: 3 },
      'yesterday:': { date: '2026-03-14', text: "dinner at mum's" },
      'A line': (_, { journal }) => expect(journal.read(TODAY)).toContain('did not mean'),
      undo: (_, { journal }) => expect(journal.read(TODAY)).not.toContain('did not mean'),
      async add(_, { run }) {
        expect(await run(['today'], { terminal: 100 })).toContain(WORRY)
        expect(JSON.stringify(await run(['note', 'context']))).not.toContain(WORRY)
      },
      search: { total: 1 },
      recall: ({ passages }) => expect(passages[0].text).toContain('@robin'),
      stats: { coverage: { written: 2, self_reported: 1 }, streaks: { writing: { current: 2 } } },
      export: (_, { files }) => expect(files.read('journal-backup.json')).toContain(WORRY),
    },
  },

  vaults: {
    fresh: true,
    async prepare(desk) {
      writeVault(desk)
      const zip = await zipOf('DayOne.zip', { 'Journal.json': sample('dayone.json') })
      desk.files.write('Downloads/DayOne.zip', readFileSync(zip))
    },
    claims: {
      'init ~/Vault --dry-run'({ adopted }, { files }) {
        expect(adopted).toMatchObject({ notes: 2, note_path: 'Daily/{YYYY-MM-DD}.md' })
        expect(files.exists('Vault/trace.toml')).toBe(false)
      },
      'init ~/Vault': (_, desk) => expectVaultUntouched(desk),
      stats: { mood: { self_report: { days: 1, P: 5 } } },
      async 'config set'(_, { run, files }) {
        await run(['add', 'Under it', '--date', 'yesterday'])
        expect(files.read('Vault/Daily/2026-03-14.md')).toMatch(/## Log.*Under it.*## Later/s)
      },
      'import ~/Downloads/DayOne.zip --dry-run': { imported: including({ status: 'would add' }) },
      async import({ added }, { run }) {
        expect(added).toBeGreaterThan(0)
        expect(await run(['import', '~/Downloads/DayOne.zip'])).toMatchObject({ added: 0, unchanged: added })
      },
    },
  },

  writing: {
    prepare: ({ files }) => files.write('view.jpg', 'a photo'),
    claims: {
      'add Walked': { note: having(TODAY) },
      'add Slept': { date: '2026-03-09', line: '- 07:15 Slept badly' },
      'add The view': ({ attachments }, { journal }) => expect(journal.read(attachments[0])).toBe('a photo'),
      show: { journal: expect.stringMatching(/^- 07:15 Slept badly\n- 07:40/) },
      checkin: async (_, { run }) =>
        expect((await run(['track', 'list'])).trackers).toEqual(
          including({ name: 'choir', last: '2026-03-15' }, { name: 'reading', not_done: 1 }),
        ),
      'add Dinner': { text: 'Dinner at hoem' },
      amend: (_, { journal }) => expect(journal.read(TODAY)).toMatch(/^(?!.*hoem).*Dinner at home/s),
      'amend --last'(_, { journal }) {
        expect(journal.read(TODAY)).not.toContain('Dinner')
        expect(journal.read('journal/2026-03-14.md')).toContain('Dinner at home')
      },
      'add #sleep:450': { trackers: [{ value: 8 }], unread: [{ text: '#sleep:450', fix: having('track set sleep') }] },
      'track set sleep': { reads_as: { goal: { value: 8, bound: 'at_least' } } },
      'track set run': { reads_as: { goal: { value: 3, per: 'week' } } },
      'track list': { trackers: including({ name: 'sleep', max: 8.5 }) },
      async 'remember Mia'(_, { run }) {
        await run(['add', 'Tea with Mia'])
        expect(textsOf((await run(['recall', 'Mimi'])).passages)).toContain('Tea with Mia')
      },
      'remember Call': async (_, { run }) => expect(await run(['today'], { terminal: 100 })).toContain('Call Mia'),
      'memory list': {
        memories: including({ kind: 'person', aliases: ['Mimi'] }, { kind: 'goal', due: '2026-03-16' }),
      },
    },
  },

  mood: {
    claims: {
      'mood 4': ({ reading }) =>
        expect([reading.P, reading.A, reading.provenance]).toEqual([4, undefined, 'self_report']),
      'mood calm': { reading: { slot: '17:10', P: 3, A: 2, D: 3 } },
      async 'mood 2'({ reading }, { run }) {
        expect(reading).toMatchObject({ P: 2, A: 4, D: 2, word: 'anxious' })
        expect((await run(['search', 'before the call'])).total).toBe(1)
      },
      'pad list': { readings: including({ date: '2026-03-14' }, { word: 'anxious' }) },
      'pad remove': async (_, { run }) => expect(JSON.stringify(await run(['pad', 'list']))).not.toContain('anxious'),
      'pad chart': (_, { journal }) => expect(journal.read('charts/2026-W11-pad.svg')).toContain('<svg'),
      rate: (_, { journal }) =>
        expect(journal.records('g').at(-1).items).toEqual(
          including({ code: 'B2', value: 4, provenance: 'self_report' }),
        ),
      'pad accuracy': { pairs: 1, P: { error: 2 } },
      'g list'({ days }) {
        expect(days).toHaveLength(7)
        for (const { B, E, G } of days) expect(G).toBeCloseTo((B + E) / 2)
      },
      'g chart': (_, { journal }) => expect(journal.read('charts/2026-03-15-g-30d.svg')).toContain('<svg'),
      'xp list': ({ days }) => expect(days.at(-1)).toMatchObject({ total: 96, events: [{ points: 15 }] }),
    },
  },

  care: {
    claims: {
      care: { care: having('emergency number') },
      'config set': async (_, { run }) => expect(await run(['care'], { terminal: 100 })).toContain('Sam, 555 0100'),
      'note mute yesterday': async (_, desk) => expect(await aYearOn(desk)).toEqual([]),
      'note mute yesterday --undo': async (_, desk) =>
        expect(await aYearOn(desk)).toMatchObject([{ date: '2026-03-14' }]),
    },
  },

  'looking-back': {
    prepare: ({ run }) => run(['add', 'Walking on the sidewalk']).then(() => run(['add', 'Only a sidewalk'])),
    claims: {
      read: ({ entries }) => expect(entries).toHaveLength(7),
      'read 2026-02': ({ entries }) =>
        expect(new Set(entries.map(({ date, text }) => `${date.slice(0, 7)} ${text.includes('#run')}`))).toEqual(
          new Set(['2026-02 true']),
        ),
      list: { total: 15, notes: including({ excerpt: having('Slept') }) },
      'search walk': ({ matches }) => expect(textsOf(matches)).toMatch(/^(?!.*Only a).*Walking/s),
      'search "the usual tram"': { matches: including({ text: having('the usual tram') }) },
      'search --tag': { total: 13, found: ['@robin'] },
      'search --pattern': ({ matches }) => expect(matches[0].captures).toEqual({ HOURS: '8' }),
      recall: ({ passages }) => expect(passages[0].text).toContain('recipe book'),
      stats: { title: 'March 2026', mood: { self_report: { days: 14 }, estimate: { days: 15 } } },
      'stats --year': (_, { files }) => expect(files.read('review.html')).toMatch(/^(?!.*(src|href)="http).*<svg/s),
      'track show': { days: 30, mean: 6.85, change: { before: { days: 30 } } },
      'track event': async (_, { run }) =>
        expect((await run(['track', 'show', 'sleep'])).marks).toMatchObject([{ text: 'started therapy' }]),
      'track compare': { status: 'nothing_clear' },
      findings: { measure: 'sleep', status: 'nothing_clear' },
      add: { trackers: including({ name: 'sertraline', value: 50, unit: 'mg' }) },
      'stats --appointment'(_, { files }) {
        for (const part of ['early waking', 'PHQ-9', 'started therapy', 'sertraline'])
          expect(files.read('visit.html')).toContain(part)
        expect(files.read('visit.html')).not.toMatch(/recipe|robin/)
      },
      async 'track score'({ total }, { run }) {
        expect(total).toBe(6)
        expect((await run(['track', 'list'])).scores).toEqual([])
      },
      'stats --from'({ mood, trackers }, { files }) {
        expect([mood.estimate, trackers.map(({ name }) => name)]).toEqual([null, ['sleep', 'run']])
        expect(files.read('shared.html')).not.toMatch(/recipe|robin/)
      },
    },
  },

  privacy: {
    claims: {
      add: { private: true },
      'note context': (result) => expect(JSON.stringify(result)).toMatch(/^(?!.*worry).*\[withheld\]/),
      mood: { reading: { P: 1 } },
      undo: (_, { journal }) => expect(journal.records('pad').at(-1).point.P).not.toBe(1),
      'undo --list': { writes: including({ command: 'note add', by: 'person' }, { command: 'pad log', undone: true }) },
      'note forget': { erased: false, places: including({ path: TODAY }) },
      [`note forget ${WORRY} --yes`]: (_, { journal }) =>
        expect(JSON.stringify(journal.snapshot())).not.toContain(WORRY),
      validate({ ok }, { journal }) {
        expect(ok).toBe(true)
        journal.append('data/xp.jsonl', '{"id": "torn')
      },
      'validate --repair'(_, { journal }) {
        const holders = Object.entries(journal.snapshot()).filter(([, text]) => text.includes('{"id": "torn'))
        expect(holders.map(([path]) => path)).toEqual([having('recovered/')])
      },
    },
  },

  'import-export': {
    async prepare({ files, env, run }) {
      files.write('Downloads/daylio_export.csv', sample('daylio.csv').toString().replace('wobbly', 'sleepy'))
      env.ETRACE_PASSPHRASE = 'a long passphrase'
      await run(['add', WORRY, '--private'])
    },
    claims: {
      'import ~/Downloads/daylio_export.csv'({ unknown_moods }, { journal }) {
        expect([unknown_moods, journal.records('pad').find(({ date }) => date === '2023-03-02').point.P]).toEqual([
          [],
          2,
        ])
        expect(journal.read('journal/2023-03-14.md')).toMatch(/Kept word for word.*#good-meal/s)
      },
      'import scale.csv': async (_, { run }) =>
        expect(await run(['track', 'show', 'weight'])).toMatchObject({ unit: 'kg', by_day: { '2026-03-14': 74.1 } }),
      'export --out journal.json': (_, { files }) => expect(files.read('journal.json')).toContain(WORRY),
      'export --out march.csv': (_, { files }) =>
        expect(files.read('march.csv').match(/^2026-03-\d\d,/gm)).toHaveLength(15),
      'export --out book.md': (_, { files }) =>
        expect(files.read('book.md')).toMatch(/^(?!.*(worry|goes home)).*Gave back/s),
      'export --encrypt': (_, { files }) => expect(files.read('journal.age')).toMatch(/^age-encryption(?!.*recipe)/s),
      init: { root: having('restored') },
      'import journal.age': (_, { files, journal }) =>
        expect(files.read(`restored/${TODAY}`)).toBe(journal.read(TODAY)),
    },
  },

  'command-line': {
    claims: {
      'mood 4 --dry-run'({ changes }, { journal }) {
        expect(changes).toEqual(including({ path: TODAY, diff: having('20:00') }))
        expect(journal.read(TODAY)).not.toContain('20:00')
      },
      'mood 4': (_, { journal }) => expect(journal.read(TODAY)).toContain('20:00'),
    },
  },

  configuration: {
    claims: {
      config: { settings: { day_starts_at: '00:00', note_path: 'journal/{YYYY-MM-DD}.md' } },
      async 'config set'(_, { journal }) {
        expect((await journal.ok(['add', 'Still up'], { now: '2026-03-16T01:30:00Z' })).date).toBe('2026-03-15')
      },
      'config unset': (_, { journal }) => expect(journal.read('trace.toml')).not.toContain('04:00'),
    },
    finally: async ({ run }) => expect((await run(['config'])).settings['agent.command']).toContain('{mcp_config}'),
  },

  agents: {
    claims: {
      prompt: (text) => expect(text).toMatch(/nothing to do|Gave back the recipe book/i),
      recall: { passages: including({ text: having('#sleep'), date: expect.any(String) }) },
      'note context': { days: including({ date: '2026-03-15' }), store_revision: expect.any(String) },
      'memory list': { memories: including({ kind: 'goal', due: '2026-03-16' }) },
      batch(_, { journal }) {
        expect(journal.read(TODAY)).toMatch(/^(?!.*journey).*The gate shuts again/s)
        expect(journal.records('feedback').at(-1).text).toBe('Stop saying journey.')
      },
      'note rewrite': { diff: having('garden gate') },
      'note resolve': (_, { journal }) => expect(journal.read(TODAY)).toContain('The garden gate shuts again.'),
      'docs schema': { schemas: { 'pad add': { type: 'object' }, decide: { type: 'object' } } },
      'docs search': { matches: including({ page: 'with-an-agent' }) },
    },
  },
}
