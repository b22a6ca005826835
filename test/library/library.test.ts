import { execFileSync } from 'node:child_process'
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { EtraceError, openJournal } from '../../src/index.ts'
import { LOCK } from '../../src/store/layout.ts'
import { ownerText } from '../../src/store/owner.ts'
import { baseEnv, NOW, newJournal, tempDir } from '../support/journal.ts'

const project = fileURLToPath(new URL('../..', import.meta.url))
const open = ({ root }, audience = 'owner') => openJournal({ path: root, audience })

beforeAll(() => void vi.stubEnv('ETRACE_NOW', NOW))
afterAll(() => void vi.unstubAllEnvs())

test('gives the results and the errors of the command line', async () => {
  const made = await newJournal({ demo: true })
  const journal = await open(made)
  expect(await journal.call('pad log', { mood: '4' }, { dryRun: true })).toEqual(
    await made.ok(['pad', 'log', '4', '--dry-run', '--show-private']),
  )
  const error = await journal.call('pad log', { mood: '9' }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(EtraceError)
  expect(error).toMatchObject((await made.run(['pad', 'log', '9'])).json.error)
  await expect(journal.call('pad lgo')).rejects.toMatchObject({ code: 'usage' })
  await expect(openJournal({ path: made.root })).rejects.toThrow('audience: must be')
  await expect(open({ root: tempDir() })).rejects.toMatchObject({ code: 'config' })
})

test('an agent is given nothing private', async () => {
  const made = await newJournal()
  const [owner, agent] = [await open(made), await open(made, 'agent')]
  await owner.call('note add', { text: 'A secret', private: true })
  expect((await owner.call('note show')).journal).toContain('secret')
  expect(JSON.stringify(await agent.call('note show'))).not.toContain('secret')
})

test('waits for the lock while timers run and other journals are written', async () => {
  const [made, other] = [await newJournal(), await newJournal()]
  made.write(LOCK, ownerText())
  const waiting = (await open(made)).call('note add', { text: 'After the wait' })
  await new Promise((resolve) => setTimeout(resolve, 50))
  await (await open(other)).call('note add', { text: 'Meanwhile' })
  expect(made.read('journal/2026-03-15.md')).not.toContain('After the wait')
  rmSync(join(made.root, LOCK))
  expect((await waiting).text).toBe('After the wait')
})

test('as a package, it is typed, and serves 50 calls at once in two zones without touching the process', async () => {
  const [cwd, east, west] = [
    tempDir(),
    await newJournal({ timezone: 'Asia/Kolkata' }),
    await newJournal({ timezone: 'America/St_Johns' }),
  ]
  mkdirSync(join(cwd, 'node_modules'))
  symlinkSync(project, join(cwd, 'node_modules/etrace'))
  const program = `
    import { openJournal } from 'etrace'
    const paths = ${JSON.stringify([east.root, west.root])}
    const journals = await Promise.all(paths.map((path) => openJournal({ path, audience: 'owner' })))
    const calls = journals.flatMap((journal) => [...Array(25).keys()].map((at) => journal.call('note add', { text: 'Line ' + at })))
    const times = new Set((await Promise.all(calls)).map(({ date, time }) => date.concat(' ', time)))
    await journals[0].call('note list')
    console.log(JSON.stringify([...times, new Date(0).getHours()]))`
  const mistakes = `
    // @ts-expect-error
    await journals[0].call('pad lgo')
    // @ts-expect-error
    await journals[0].call('pad log', { mood: 4 })
    // @ts-expect-error
    await journals[0].call('note add')
    // @ts-expect-error
    console.log((await journals[0].call('note show')).nothing)`
  writeFileSync(join(cwd, 'use.mjs'), program)
  writeFileSync(join(cwd, 'typed.mts'), program + mistakes)
  const node = (...args) => execFileSync(process.execPath, args, { cwd, env: baseEnv(), encoding: 'utf8' })
  expect(JSON.parse(node('use.mjs'))).toEqual(['2026-03-16 01:30', '2026-03-15 17:30', 0])
  expect(west.read('journal/2026-03-15.md').match(/Line \d+/g)).toEqual([...Array(25).keys()].map((at) => `Line ${at}`))
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.mts'
  expect(node(join(project, 'node_modules/typescript/bin/tsc'), ...flags.split(' '))).toBe('')
})

test.each(['batch', 'import'])('%s does not block on a lock that is taken after the call began', async (name) => {
  const made = await newJournal()
  const diary = join(tempDir(), '2024-06-01.txt')
  writeFileSync(diary, 'A lake')
  const inputs = {
    batch: { operations: [{ command: 'note write', input: { date: 'today', block: 'headline', text: 'A lake' } }] },
    import: { paths: [diary] },
  }
  // The library lets go of the lock when the action first waits, and this takes it in the same turn.
  const command = (await import(`../../src/commands/${name}.ts`)).default
  const { run } = command
  const spy = vi.spyOn(command, 'run').mockImplementation(async (...given) => {
    await Promise.resolve()
    made.write(LOCK, ownerText())
    setTimeout(() => rmSync(join(made.root, LOCK)), 200)
    return run(...given)
  })
  await (await open(made)).call(name, inputs[name])
  spy.mockRestore()
  expect(made.read(`journal/${name === 'batch' ? '2026-03-15' : '2024-06-01'}.md`)).toContain('A lake')
})
