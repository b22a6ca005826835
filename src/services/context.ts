/** All that a command may reach, made once a call. Nothing is loaded until it is asked for. */

import { type Clock, createClock, parseTimestamp } from '../core/clock.ts'
import { EtraceError } from '../core/errors.ts'
import type { Io } from '../core/io.ts'
import type { TextPolicy } from '../document/guard.ts'
import type { Audience, Journal, Transaction } from '../journal/journal.ts'
import type { Preset } from '../journal/preset.ts'
import { settle } from '../journal/prose.ts'
import type { Settings } from '../journal/settings.ts'
import { asset } from '../package.ts'
import type { Change } from '../store/changes.ts'
import type { Write } from '../store/history.ts'
import { locateConfig, noConfig } from '../store/settings/locate.ts'
import { loadPreset } from '../store/settings/presets.ts'
import { loadSettings } from '../store/settings/settings.ts'
import { offsetIn } from '../store/settings/zone.ts'
import { readState, scratchFile, statePath, writeState } from '../store/state.ts'
import { Store } from '../store/store.ts'
import type { Engine } from './engine.ts'

/** A line that stays, or one that the next replaces: a bar, or what the call is `busy` with, until that is null. */
export type Progress = string | { done: number; total: number; label: string } | { busy: string | null }

export interface CallOptions {
  /** The trace.toml that was asked for by name. */
  config?: string
  /** Settings that no file holds yet. */
  settings?: Settings
  dryRun?: boolean
  expectRevision?: string
  /** Whom the result is for. */
  audience: Audience
  /** What the running command declares that it reads, if that is not its audience's view. */
  reads?: Audience
  /** `agent` if the caller is known to be one. A program that only asks for JSON may be the person's own. */
  caller?: 'owner' | 'agent'
  /** Private text was asked for by name. */
  showPrivate?: boolean
  /** An instant for the clock, in place of the present. */
  now?: number
  /** The command that is running. Its forks share this, so that all that it writes is one write to `undo`. */
  write?: Write
  onProgress?(progress: Progress): void
}

function namesAnAgent(value = ''): boolean {
  const name = value.trim().toLowerCase()
  if (['', 'owner', 'agent'].includes(name)) return name === 'agent'
  throw new EtraceError('config', `ETRACE_AS: must be "agent" or "owner", not ${JSON.stringify(value.slice(0, 40))}`)
}

export class Context {
  readonly warnings = new Set<string>()
  private loadedSettings?: Settings
  private preset?: Preset
  private openedStore?: Store
  private settled?: { result: unknown; marks: number }

  constructor(
    readonly io: Io,
    readonly engine: Engine<Context>,
    private options: CallOptions,
  ) {}

  get env() {
    return this.io.env
  }
  get cwd() {
    return this.io.cwd
  }
  get dryRun() {
    return this.options.dryRun ?? false
  }
  get expectRevision() {
    return this.options.expectRevision
  }
  /** The environment's word that an agent is calling overrules every option. */
  get caller(): 'owner' | 'agent' {
    if (this.env.ETRACE_TASK || namesAnAgent(this.env.ETRACE_AS)) return 'agent'
    return this.options.caller ?? (this.options.audience === 'agent' ? 'agent' : 'owner')
  }
  get showPrivate() {
    return this.options.showPrivate ?? false
  }
  get audience(): Audience {
    const asked = this.showPrivate ? 'owner' : this.options.audience
    return asked === 'owner' ? this.caller : asked
  }
  get binPath() {
    return asset('dist/etrace.cjs')
  }

  /** Undefined if there is no journal to be found. */
  get configPath(): string | undefined {
    return this.options.settings?.file ?? locateConfig(this.options.config, this.cwd, this.env)
  }

  get settings(): Settings {
    if (this.loadedSettings) return this.loadedSettings
    const file = this.configPath
    if (!file) throw noConfig()
    this.loadedSettings = this.options.settings ?? loadSettings(file, this.env, this.warn)
    return this.loadedSettings
  }

  /** The present, read anew each time. A transaction keeps the one that it began with. */
  get clock(): Clock {
    const { timezone, day_starts_at } = this.settings
    return createClock(this.options.now ?? this.now(), offsetIn(timezone), day_starts_at)
  }

  /** How many private passages the call has passed over. */
  withheld = 0
  /** The places where a result says so. A long list is not gone through twice. */
  marksIn = (result: object): number => (this.settled?.result === result ? this.settled.marks : settle(result))

  read = <T>(reading: (folder: Journal) => T, options?: { cached: boolean }): T =>
    this.store.read(this.gated(reading), options)
  /** One transaction. In a dry run it is only staged. */
  mutate = <T>(changing: (tx: Transaction) => T, policy?: TextPolicy): T =>
    this.store.mutate(this.gated(changing), policy)
  /** For an action that has waited already, and so no longer holds the lock that the library took for it. */
  mutateWhenFree = <T>(changing: (tx: Transaction) => T, policy?: TextPolicy): Promise<T> =>
    this.store.mutateWhenFree(this.gated(changing), policy)
  /** Holds the lock over local work that waits, such as a git commit. Never wait on a network in it. */
  locked = <T>(work: () => Promise<T>): Promise<T> => this.store.locked(work)

  scratchFile = () => scratchFile(this.settings.data_dir)
  statePath = (name: string) => statePath(this.settings.data_dir, name, !this.dryRun)
  readState = (name: string): unknown => readState(this.settings.data_dir, name)
  writeState = (name: string, value: unknown) => {
    if (!this.dryRun) writeState(this.settings.data_dir, name, value)
  }

  asset = asset
  progress = (progress: Progress) => this.options.onProgress?.(progress)
  warn = (message: string) => void this.warnings.add(message)

  /** Another call on the same journal, with settings, warnings and a revision of its own. */
  fork = (options: Partial<CallOptions> = {}): Context => {
    const settings = options.config ? undefined : this.options.settings
    // A call for another audience inherits no right to see more.
    const rights = options.audience && {
      reads: undefined,
      showPrivate: false,
      caller: options.audience === 'agent' ? ('agent' as const) : this.caller,
    }
    return new Context(this.io, this.engine, {
      ...this.options,
      settings,
      expectRevision: undefined,
      ...rights,
      ...options,
    })
  }

  /** Runs another command, as a call of its own. */
  call = (name: string, input: object = {}, options?: Partial<CallOptions>) =>
    this.engine.call(this.fork(options), name, input)

  get write(): Write {
    return this.options.write ?? { command: '', by: 'person' }
  }

  /** What the call writes from here on is this command's. */
  writeAs(command: string, isAgents: boolean): void {
    const outer = this.options.write
    const isJobs = outer?.by === 'job' || command === 'schedule tick'
    const by = isAgents || this.caller === 'agent' ? 'agent' : isJobs ? 'job' : 'person'
    this.options = { ...this.options, write: { command, by } }
  }

  /** From here on the call reads as its command declares. */
  readAs(reads: Audience | undefined): void {
    this.options = { ...this.options, reads }
  }

  /** Turns this call to a journal that it is about to make. */
  useSettings(settings: Settings): void {
    this.options = { ...this.options, settings }
    this.loadedSettings = this.preset = this.openedStore = undefined
  }

  /** The `store_revision`, if the call has touched a folder. */
  revision(): string | undefined {
    return this.openedStore?.revision()
  }

  /** What a dry run has staged. */
  async changes(): Promise<Change[]> {
    const rehearsal = this.openedStore?.rehearsal
    return rehearsal ? (await import('../store/changes.ts')).describeChanges(rehearsal, this.audience) : []
  }

  now(): number {
    if (!this.env.ETRACE_NOW) return Date.now()
    const fixed = parseTimestamp(this.env.ETRACE_NOW)
    if (fixed) return Date.parse(fixed)
    throw new EtraceError('config', 'ETRACE_NOW: must be an ISO instant with an offset, like 2026-03-02T20:31:00+01:00')
  }

  private gated<T>(work: (tx: Transaction) => T): (whole: Journal) => T {
    return (whole) => {
      const seen = (whole as Transaction).seenBy(this.options.reads ?? this.audience)
      const result = work(seen)
      this.settled = { result, marks: settle(result) }
      this.withheld = Math.max(this.withheld, seen.withheld())
      return result
    }
  }

  private get store(): Store {
    const { settings, caller, dryRun, expectRevision, warn } = this
    this.preset ??= loadPreset(settings.data_dir, settings.preset)
    const fixed = { root: settings.data_dir, settings, preset: this.preset, caller }
    this.openedStore ??= new Store({
      surroundings: () => ({ ...fixed, clock: this.clock }),
      write: () => this.write,
      busy: (label) => this.progress({ busy: label ?? null }),
      dryRun,
      expectRevision,
      warn,
    })
    return this.openedStore
  }
}
