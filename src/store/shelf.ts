/** Which files hold a day: its note, any at another or an earlier path, and its sidecar. One call's view of the disk. */
import { addDays, type Day, daysBetween, eachDay, lastOfMonth } from '../core/days.ts'
import { sha256 } from '../core/hash.ts'
import { picked } from '../core/order.ts'
import { DEFAULT_NOTE_PATH, type NotePaths, notePathProblem, notePaths, SIDECAR_PATH } from '../journal/paths.ts'
import type { Settings } from '../journal/settings.ts'
import { followLinks, namesIn, readIfAny, statIfAny } from './disk.ts'
import { NOTE_PATHS } from './layout.ts'
import { evictedFile, filesAmongNotes, isLargeLeaf, type Listed, placeholderOf } from './note-files.ts'
import { ABSENT, mixed, NoteStamps } from './note-stamps.ts'

export type ShelfSettings = Pick<Settings, 'note_path' | 'other_note_paths' | 'note_locale' | 'sidecar'>

/** Up to this many days, asking for each note is quicker than listing a lifetime of them. */
const SHORT_SPAN = 750
/** Past this many, one listing of all years is quicker. */
const MOST_YEARS = 8
/** Past this many days, to list a flat folder is quicker than to ask for each spelling. */
const MOST_PROBED = 300
const OTHER_CASES = ['MD', 'Md', 'mD']

interface Month {
  /** The sum of its files' stamps, which is the same in whatever order they are found. */
  stamp: number | null
  evicted: Map<Day, string>
}

interface Listing {
  files: Map<Day, string[]>
  evicted: Map<Day, string>
}

/** One file for each `note_path` that was ever written to, so that two machines' records never conflict. */
export const recordOfNotePath = (pattern: string): string => `${NOTE_PATHS}/${sha256(pattern).slice(0, 8)}.txt`

export class Shelf {
  /** The patterns that notes were written to before. */
  readonly recorded: string[]
  readonly stamps: NoteStamps
  /** Whether a day's note can be at only one path. */
  readonly hasOnePlace: boolean
  private readonly current: NotePaths
  private readonly sidecar = notePaths(SIDECAR_PATH)
  private readonly all: NotePaths[]
  /** Those whose top folder is there. */
  private readonly inUse: NotePaths[]
  private readonly listings = new Map<NotePaths, Listing>()
  private readonly yearListings = new Map<string, Listing>()
  private readonly knownMonths = new Map<string, Month>()
  private knowsEveryMonth = false
  private readonly listed: Listed = new Map()
  private readonly leaves = new Map<NotePaths, boolean>()
  private readonly daysProbed = new Set<Day>()
  private readonly names = new Map<NotePaths, string[]>()

  constructor(
    private readonly root: string,
    settings: ShelfSettings,
  ) {
    this.stamps = new NoteStamps(root)
    const records = statIfAny(`${root}/${NOTE_PATHS}`) ? namesIn(`${root}/${NOTE_PATHS}`).sort() : []
    this.recorded = records
      .map((name) => readIfAny(`${root}/${NOTE_PATHS}/${name}`)?.toString().trim() ?? '')
      .filter((pattern) => !notePathProblem(pattern))
    const others = new Set([...settings.other_note_paths, ...this.recorded])
    // A journal's notes lay there unless it said otherwise, but an adopted folder of that name was judged by init.
    if (!settings.sidecar) others.add(DEFAULT_NOTE_PATH)
    others.delete(settings.note_path)
    this.current = notePaths(settings.note_path, settings.note_locale)
    this.all = [this.current, ...[...others].map((pattern) => notePaths(pattern, settings.note_locale)), this.sidecar]
    this.inUse = this.all.filter(({ top }, at) => at === 0 || top === undefined || this.has(top))
    this.hasOnePlace = this.inUse.length === 1 && this.current.exact
  }

  /** Where a new note goes. */
  pathOf = (day: Day): string => this.current.pathOf(day)
  sidecarOf = (day: Day): string => this.sidecar.pathOf(day)

  dayOf(path: string): Day | undefined {
    for (const paths of this.all) {
      const day = paths.dayOf(path)
      if (day) return day
    }
    return undefined
  }

  /** The paths that may hold a day, in reading order. With only one, the disk is not asked. */
  candidates(day: Day): string[] {
    if (this.hasOnePlace) return [this.pathOf(day)]
    const found = new Set(this.inUse.flatMap((paths) => this.filesAt(paths, day)))
    const own = [...found].filter((path) => path !== this.sidecarOf(day))
    if (own.length < 2) return [...found]
    // Two spellings may be one file: through a link, or on a disk that ignores letter case.
    const real = [...found].map((path) => followLinks(`${this.root}/${path}`))
    return [...found].filter((_, at) => real.indexOf(real[at] ?? '') === at)
  }

  files = (day: Day): string[] => this.candidates(day).filter((path) => this.has(path))

  days(from: Day, to: Day): Day[] {
    const short = daysBetween(from, to) <= SHORT_SPAN
    const lists = this.inUse.map((paths) =>
      short && (paths.exact || paths.spellsYear)
        ? eachDay(from, to).filter((day) => this.filesAt(paths, day).length > 0)
        : [...this.listing(paths).files.keys()].filter((day) => day >= from && day <= to),
    )
    return (lists.length === 1 ? (lists[0] ?? []) : [...new Set(lists.flat())]).sort()
  }

  /** The months `first` to `last` in no order, and at least those that have a file. */
  months(first: string, last: string): [string, Month][] {
    const [from, to] = [`${first}-01`, lastOfMonth(`${last}-01`)]
    const isShort = daysBetween(from, to) <= SHORT_SPAN && this.inUse.every((paths) => paths.exact || paths.spellsYear)
    if (!this.knowsEveryMonth && isShort) this.lookUpMonths(from, to)
    else if (!this.knowsEveryMonth) this.listMonths()
    return [...this.knownMonths].filter(([month]) => month >= first && month <= last)
  }

  /** The files of a day that iCloud has taken off this disk. */
  evicted = (day: Day): string[] => picked(this.inUse, (paths) => this.evictedAt(paths, day))

  evictedBetween(from: Day, to: Day): string[] {
    if (daysBetween(from, to) <= SHORT_SPAN) return eachDay(from, to).flatMap((day) => this.evicted(day))
    return this.inUse.flatMap((paths) =>
      [...this.listing(paths).evicted].flatMap(([day, path]) => (day >= from && day <= to ? path : [])),
    )
  }

  /** Every file in the directories that hold notes, whether it is one or not. */
  neighbours(): string[] {
    const lists = this.inUse.map((paths) => this.namesAt(paths))
    return lists.length === 1 ? (lists[0] ?? []) : [...new Set(([] as string[]).concat(...lists))]
  }

  private has = (path: string): boolean => this.stamps.of(path) !== ABSENT

  private monthOf(day: Day): Month {
    const name = day.slice(0, 7)
    const month = this.knownMonths.get(name) ?? { stamp: ABSENT, evicted: new Map() }
    this.knownMonths.set(name, month)
    return month
  }

  private count(month: Month, day: Day, stamp: number | null): void {
    if (stamp === null || month.stamp === null) month.stamp = null
    else if (stamp !== ABSENT) month.stamp += (mixed(stamp, 10 * day.charCodeAt(8) + day.charCodeAt(9)) >>> 1) + 1
  }

  /** A wider pattern finds the usual notes again. */
  private isCountedAlready = (paths: NotePaths, path: string): boolean =>
    !paths.exact && paths !== this.current && this.current.plainDayOf(path) !== undefined

  private lookUpMonths(from: Day, to: Day): void {
    for (let first = from; first <= to && first >= from; first = addDays(lastOfMonth(first), 1)) {
      if (this.knownMonths.has(first.slice(0, 7))) continue
      const month = this.monthOf(first)
      for (const day of eachDay(first, lastOfMonth(first)))
        for (const paths of this.inUse) {
          const files = this.filesAt(paths, day)
          for (const path of files)
            if (!this.isCountedAlready(paths, path)) this.count(month, day, this.stamps.of(path))
          const away = files.length === 0 || !paths.exact ? this.evictedAt(paths, day) : undefined
          if (away) month.evicted.set(day, away)
        }
    }
  }

  private listMonths(): void {
    this.knownMonths.clear()
    for (const paths of this.inUse) {
      let [name, month] = ['-', undefined as Month | undefined]
      for (const path of this.namesAt(paths)) {
        if (this.isCountedAlready(paths, path)) continue
        const plain = paths.plainDayOf(path)
        const away = plain ? undefined : evictedFile(path)
        const day = plain ?? paths.dayOf(away ?? path)
        if (!day) continue
        if (!month || !day.startsWith(name)) [name, month] = [day.slice(0, 7), this.monthOf(day)]
        // The disk decides whether another letter case is the same name.
        if (!away) this.count(month, day, this.stamps.fromDisk(paths.exact && !plain ? paths.pathOf(day) : path))
        else if (!this.has(away)) month.evicted.set(day, away)
      }
    }
    this.knowsEveryMonth = true
  }

  private evictedAt(paths: NotePaths, day: Day): string | undefined {
    const path = this.onlyPathAt(paths, day)
    if (!path) return this.listingWith(paths, day).evicted.get(day)
    return !this.has(path) && this.has(placeholderOf(path)) ? path : undefined
  }

  private namesAt(paths: NotePaths): string[] {
    const names = this.names.get(paths) ?? filesAmongNotes(this.root, paths, this.listed)
    this.names.set(paths, names)
    return names
  }

  private filesAt(paths: NotePaths, day: Day): string[] {
    const path = this.onlyPathAt(paths, day)
    return path ? [path].filter(this.has) : (this.listingWith(paths, day).files.get(day) ?? [])
  }

  /** The one path that a pattern can have for a day, where that spares a listing. */
  private onlyPathAt(paths: NotePaths, day: Day): string | undefined {
    if (this.listings.has(paths)) return undefined
    if (paths.exact) return paths.pathOf(day)
    const { flat } = paths
    if (!flat || this.daysProbed.add(day).size > MOST_PROBED) return undefined
    if (!this.leaves.has(paths)) this.leaves.set(paths, isLargeLeaf(`${this.root}/${flat.folder}`))
    const path = flat.pathOf(day)
    return this.leaves.get(paths) && !OTHER_CASES.some((end) => this.has(path.slice(0, -2) + end)) ? path : undefined
  }

  private listing(paths: NotePaths): Listing {
    const listing = this.listings.get(paths) ?? this.listingOf(paths, this.namesAt(paths))
    this.listings.set(paths, listing)
    return listing
  }

  /** A listing that is whole at least for the day's year. */
  private listingWith(paths: NotePaths, day: Day): Listing {
    if (!paths.spellsYear || this.listings.has(paths) || this.yearListings.size > MOST_YEARS) return this.listing(paths)
    const year = day.slice(0, 4)
    const key = `${this.all.indexOf(paths)} ${year}`
    const listing =
      this.yearListings.get(key) ??
      this.listingOf(
        paths,
        this.namesAt(paths).filter((name) => name.includes(year)),
      )
    this.yearListings.set(key, listing)
    return listing
  }

  private listingOf(paths: NotePaths, names: string[]): Listing {
    const listing: Listing = { files: new Map(), evicted: new Map() }
    for (const name of paths.exact ? names : names.toSorted()) {
      const plain = paths.plainDayOf(name)
      if (plain && (paths.exact || !listing.files.has(plain))) {
        listing.files.set(plain, [name])
        continue
      }
      const away = evictedFile(name)
      const day = paths.dayOf(away ?? name)
      if (!day) continue
      if (away) {
        if (!this.has(away)) listing.evicted.set(day, away)
      } else if (!paths.exact) listing.files.set(day, [...(listing.files.get(day) ?? []), name])
      else {
        // The disk decides whether another letter case is the same name, as it does when one day is asked for.
        const path = paths.pathOf(day)
        if (path === name || this.has(path)) listing.files.set(day, [path])
      }
    }
    return listing
  }
}
