/** What Obsidian, its Periodic Notes plug-in and Logseq say about a folder's daily notes. They may all be out of date. */
import { join } from 'node:path'
import { isObject } from '../../core/fields.ts'
import { fromLogseq } from '../../core/moment.ts'
import { notePathProblem } from '../../journal/paths.ts'
import { namesIn, readIfAny, statIfAny } from '../../store/disk.ts'

export interface AppSetting {
  /** As a `note_path`. */
  pattern: string
  /** The Moment format of the path below the folder. */
  format: string
  template?: string
  /** Logseq's is a named block, on any page. */
  block?: string
}

const OBSIDIAN = '.obsidian/daily-notes.json'
const PERIODIC = '.obsidian/plugins/periodic-notes/data.json'
const LOGSEQ = 'logseq/config.edn'

const textOf = (value: unknown) => (typeof value === 'string' ? value.trim() : '')
const trimmed = (path: string) => path.replaceAll('\\', '/').replace(/^\.?\/+|\/+$/g, '')

/** With its folders spelled as they are on the disk: a Mac ignores letter case and the form of accents, and Linux does not. */
export function asOnDisk(root: string, pattern: string): string {
  const folded = (name: string) => name.normalize('NFC').toLowerCase()
  const top = /^[^{]*\//.exec(pattern)?.[0] ?? ''
  const respelled = (top.match(/[^/]+/g) ?? []).reduce((parent, step) => {
    const names = namesIn(join(root, parent))
    return `${parent}${names.includes(step) ? step : (names.find((name) => folded(name) === folded(step)) ?? step)}/`
  }, '')
  return respelled + pattern.slice(top.length)
}

function settingOf({ folder, format, template, block }: Record<string, unknown>): AppSetting[] {
  const [top, name] = [trimmed(textOf(folder)), trimmed(textOf(format)) || 'YYYY-MM-DD']
  const pattern = `${top && `${top}/`}{${name}}.md`
  return notePathProblem(pattern)
    ? []
    : [{ pattern, format: name, template: trimmed(textOf(template)) || undefined, block: textOf(block) }]
}

/** Those that are likelier to be in use come first. */
export function appSettings(root: string, warn: (message: string) => void): AppSetting[] {
  const read = (path: string) => {
    const bytes = readIfAny(join(root, path))
    return bytes && new TextDecoder().decode(bytes)
  }
  const json = (path: string): Record<string, unknown> | undefined => {
    try {
      const value: unknown = JSON.parse(read(path) ?? 'null')
      return isObject(value) ? value : undefined
    } catch {
      warn(`${path} is not JSON, so only the files were looked at`)
      return undefined
    }
  }
  const { daily, calendarSets } = json(PERIODIC) ?? {}
  const sets = Array.isArray(calendarSets) ? calendarSets.filter(isObject).map(({ day }) => day) : []
  const periodic = [...sets, daily].filter(isObject).filter(({ enabled }) => enabled !== false)
  const core = json(OBSIDIAN) ?? (statIfAny(join(root, '.obsidian')) && {})
  const edn = read(LOGSEQ)?.replace(/^\s*;.*/gm, '')
  const ednText = (key: string) => new RegExp(`:${key}\\s+"([^"]*)"`).exec(edn ?? '')?.[1]
  const logseq = edn !== undefined && {
    folder: ednText('journals-directory') ?? 'journals',
    format: fromLogseq(ednText('journal/file-name-format') ?? 'yyyy_MM_dd'),
    block: ednText(String.raw`default-templates\s*\{[^}]*:journals`),
  }
  return [...periodic, logseq, core]
    .filter(isObject)
    .flatMap(settingOf)
    .map((setting) => ({ ...setting, pattern: asOnDisk(root, setting.pattern) }))
}
