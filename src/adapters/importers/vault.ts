/** Obsidian vaults and Logseq graphs, whose settings say how a day's file is named. */
import { posix } from 'node:path'
import type { Day } from '../../core/days.ts'
import { dayFrom } from '../../features/imports/dates.ts'
import { monthNumber } from '../../features/imports/months.ts'
import { type Tree, textOf } from './source.ts'

export interface Vault {
  format: 'obsidian' | 'logseq'
  /** The day that a file's path names in the vault's own format. */
  dayOf(path: string): Day | undefined
}

const APPS = [
  { format: 'obsidian', settings: '.obsidian/daily-notes.json', naming: /"format"\s*:\s*"([^"]{1,80})"/ },
  { format: 'obsidian', settings: '.obsidian/app.json' },
  {
    format: 'logseq',
    settings: 'logseq/config.edn',
    naming: /^[^;\n]{0,20}:journal\/file-name-format\s+"([^"]{1,80})"/m,
  },
] as const

const TOKEN = /\[[^\]]*\]|'[^']*'|[Yy]+|M+|[Dd]o|D+|d+|E+|./g

/** Moment, in Obsidian, writes the day of the month as `DD`; Logseq writes it as `dd`. */
function tokenPattern(token: string, dayLetter: string): [part: string, pattern: string] {
  const digits = (count: number) => (token.length === count ? `(\\d{${count}})` : String.raw`(\d\d?)`)
  if (/^y+$/i.test(token)) return ['year', token.length === 2 ? digits(2) : String.raw`(\d{4})`]
  if (token[0] === 'M') return ['month', token.length > 2 ? String.raw`([\p{L}.]{3,14})` : digits(2)]
  if (token[0] === dayLetter) return ['day', token[1] === 'o' ? String.raw`(\d\d?)\p{L}{0,2}` : digits(2)]
  if (/^[dE]/.test(token)) return ['weekday', String.raw`(\p{L}{2,12})`]
  const literal = token.length > 1 ? token.slice(1, -1) : token
  return ['', literal.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')]
}

function namingOf(format: string, dayLetter: string): Vault['dayOf'] {
  const tokens = (format.match(TOKEN) ?? []).map((token) => tokenPattern(token, dayLetter))
  const parts = tokens.flatMap(([part]) => part || [])
  if (parts.length > 8) return () => undefined
  const pattern = new RegExp(`(?:^|/)${tokens.map(([, each]) => each).join('')}\\.\\w+$`, 'iu')
  return (path) => {
    const match = pattern.exec(path)
    const [year, month, day] = ['year', 'month', 'day'].map((part) => match?.[parts.lastIndexOf(part) + 1])
    return month && dayFrom(year, /\d/.test(month) ? month : monthNumber(month), day)
  }
}

/** Finds the vault that a folder is in, at or below the top of the tree. */
export function vaultFinder(tree: Tree): (folder: string) => Promise<Vault | undefined> {
  const known = new Map<string, Vault | undefined>()
  async function lookFor(folder: string): Promise<Vault | undefined> {
    for (const app of APPS) {
      const settings = tree.at(posix.join(folder, app.settings))
      if (!settings) continue
      const naming = 'naming' in app ? app.naming.exec(await textOf(settings).catch(() => ''))?.[1] : undefined
      return { format: app.format, dayOf: namingOf(naming ?? '', app.format === 'obsidian' ? 'D' : 'd') }
    }
    return folder === '.' ? undefined : vaultOf(posix.dirname(folder))
  }
  async function vaultOf(folder: string): Promise<Vault | undefined> {
    if (!known.has(folder)) known.set(folder, await lookFor(folder))
    return known.get(folder)
  }
  return vaultOf
}
