/** The claims of the pages whose examples reach an agent, a model, mail, Notion or a git remote. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'smol-toml'
import { expect, onTestFinished } from 'vitest'
import { modelServer } from '../ai/server.ts'
import { startMail } from '../mail/servers.ts'
import { startNotion } from '../notion/server.ts'
import { newJournal } from '../support/journal.ts'
import { bareRepository, git } from '../sync/machines.ts'
import { expectVaultUntouched, having, including, TODAY, writeVault } from './scenes.ts'

/** It goes where its own installer puts it. */
function installClaude({ home }) {
  const folder = join(home, '.local/bin')
  mkdirSync(folder, { recursive: true })
  const standIn = join(import.meta.dirname, '../schedule/mcp-agent.mjs')
  writeFileSync(join(folder, 'claude'), `#!/bin/sh\nexec node '${standIn}' "$@"\n`, { mode: 0o755 })
}

const SCHEDULING = {
  'config set agent.command': { value: ['claude'], file: having('trace.local.toml') },
  'schedule check': { ok: true, output: having('dry_run') },
  'schedule --target'({ installed, install }, { files }) {
    expect([installed, install]).toEqual([false, [having('crontab')]])
    expect(files.read('.config/etrace/jobs/etrace.crontab')).toMatch(/\*\/5 .*schedule tick/)
  },
}

const headline = { name: 'note_write', input: { date: 'today', block: 'headline', text: 'The recipe book again' } }

export const SCENES_WITH_STAND_INS = {
  README: {
    fresh: true,
    prepare(desk) {
      writeVault(desk)
      installClaude(desk)
    },
    claims: {
      init: { adopted: { notes: 2 } },
      Walked: { note: having('Vault/Daily/2026-03-15.md'), trackers: including({ name: 'sleep', value: 7.5 }) },
      mood: { reading: { P: 4 } },
      stats: { coverage: { written: 2 }, trackers: including({ name: 'walk' }) },
      'stats --year': (_, { files }) => expect(files.read('year.html')).toContain('Walked to the lake'),
      ...SCHEDULING,
    },
    finally: expectVaultUntouched,
  },

  'with-an-agent': {
    async prepare(desk) {
      const script = [
        { text: 'ready' },
        { calls: [{ name: 'ping', input: { message: 'hello' } }] },
        { calls: [headline] },
      ]
      desk.model = await modelServer('ollama', [...script, { text: 'Done.' }])
      desk.swaps.ollama = ['ollama', '--url', desk.model.url]
    },
    claims: {
      'ai set'({ test }, { model }) {
        expect([test.ok, model.requests.length]).toEqual([true, 2])
        expect(JSON.stringify(model.requests)).not.toContain('recipe')
      },
      'run daily --dry-run': (_, { model }) => expect(model.requests).toHaveLength(2),
      'run daily': { done: true, steps: [{ tool: 'note_write', exit_code: 0 }] },
      mcp: { mcpServers: { etrace: { args: expect.arrayContaining(['mcp', having('trace.toml')]) } } },
      'question list': { questions: [{ id: 'Q-20260315-1', candidates: ['peaceful', 'emptied out'] }] },
      'question answer': { answered: ['Q-20260315-1'] },
      'feedback add': (_, { journal }) => expect(journal.read(TODAY)).toMatch(/Answers and feedback.*skipped a run/s),
      'rules retire': { rule: { status: 'retired' } },
      'audit weekly': { passed: true, report: having('audits/2026-W11.md') },
      'note rewrite': (_, { journal }) => expect(journal.read(TODAY)).not.toContain('cookbook'),
      'note resolve': (_, { journal }) =>
        expect(journal.read(TODAY)).toMatch(/The cookbook.*Gave back the recipe book/s),
    },
  },

  sync: {
    prepare(desk) {
      desk.remote = bareRepository()
      desk.swaps['me@home.example:journal.git'] = desk.remote
    },
    claims: {
      checkpoint: (_, { journal }) => expect(git(journal, 'log', '--format=%s')).toBe('before the import'),
      'config set git_remote': { file: having('trace.local.toml') },
      'config set git_sync': { value: true, file: having('trace.toml') },
      sync: { synced: true },
      init: ({ root }, { journal }) => expect(readFileSync(join(root, TODAY), 'utf8')).toBe(journal.read(TODAY)),
      'checkpoint --jobs-here': ({ machine }, desk) => Object.assign(desk, { server: machine }),
    },
    finally: async ({ run, server }) => expect((await run(['schedule', 'status'])).elsewhere).toContain(server),
  },

  schedules: {
    async prepare(desk) {
      installClaude(desk)
      const other = await newJournal()
      const [mail, notion] = [await startMail(other), await startNotion(other)]
      onTestFinished(() => Promise.all([mail.close(), notion.close()]))
      const [account, integration] = [mail, notion].map(({ file }) => parse(readFileSync(file, 'utf8')))
      desk.accounts['~/.config/etrace/email.toml'] = { ...account, ca_file: join(mail.file, '../ca.pem') }
      desk.accounts['~/.config/etrace/notion.toml'] = integration
      Object.assign(desk, {
        mail,
        notion,
        times: (await desk.run(['schedule', 'status'])).tasks.map(({ times }) => times),
      })
    },
    claims: {
      ...SCHEDULING,
      'schedule status': { ok: true, tasks: including({ task: 'calibrate', next_run: having('2026-03-16T09:00') }) },
      'config set credentials.email': { file: having('trace.local.toml') },
      'config set outreach': { value: 'note+email' },
      'outreach check': ({ ok }, { mail }) => expect([ok, mail.hooks.logins, mail.sent]).toEqual([true, 1, []]),
      async 'config set reminder.at'(_, { journal, mail, run }) {
        await run(['config', 'unset', 'agent.command'])
        await journal.ok(['schedule', 'tick'], { now: '2026-03-16T21:00:00Z', env: { HOME: join(journal.root, '..') } })
        await mail.reply(mail.sent.at(-1), 'mood 4\n\nFrom the train.')
        await journal.ok(['schedule', 'tick'], { now: '2026-03-17T06:00:00Z', env: { HOME: join(journal.root, '..') } })
        expect(journal.read('journal/2026-03-16.md')).toContain('From the train.')
        expect(journal.records('pad').at(-1)).toMatchObject({ date: '2026-03-16', point: { P: 4 } })
      },
      'config set credentials.notion': { file: having('trace.local.toml') },
      'notion push': ({ status }, { notion }) => expect([status, notion.pages().length]).toEqual(['pushed', 2]),
    },
    finally: async ({ run, times }) =>
      expect(
        (await run(['schedule', 'status'])).tasks.map((task) => task.times),
        'the default times',
      ).toEqual(times),
  },
}
