import { etrace, openJournal, tempDir } from '../support/journal.ts'

export function vaultOf(files) {
  const vault = openJournal(tempDir())
  for (const [path, content] of Object.entries(files))
    vault.write(path, typeof content === 'string' ? content : JSON.stringify(content))
  const init = (flags = [], options = {}) =>
    etrace(['init', vault.root, ...flags], { env: { HOME: vault.home }, ...options })
  return Object.assign(vault, { init })
}

export async function adopted(files, flags = []) {
  const vault = vaultOf(files)
  const { code, json, stderr } = await vault.init(flags)
  if (code !== 0) throw new Error(stderr)
  return Object.assign(vault, { result: json })
}

export const notesAt = (...paths) => Object.fromEntries(paths.map((path, at) => [path, `Entry number ${at}.\n`]))
export const daysOf = async (vault) =>
  (await vault.ok(['note', 'list', '--from', '2000-01-01'])).notes.map(({ date }) => date).sort()
export const coverageOf = async (vault) => (await vault.ok(['review', '--from', '2026-01-01'])).coverage
