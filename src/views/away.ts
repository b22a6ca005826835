/** Away from home, "today" may be another day than the one on the wall. */
import type { Clock } from '../core/clock.ts'
import { longDay } from '../core/days.ts'
import type { Env } from '../core/io.ts'
import { offsetIn, zoneIfKnown } from '../store/settings/zone.ts'
import type { Ui, View } from '../terminal/ui.ts'

export function awayView(clock: Clock, home: string, env: Env, ui: Ui): View {
  const here = zoneIfKnown(env)
  if (!here || offsetIn(here)(clock.now) === clock.offsetAt(clock.now)) return undefined
  return [
    ui.warning(`In the journal's zone, ${home}, it is ${clock.time} on ${longDay(clock.today)}. That was used.`),
    ui.command(`etrace config set timezone ${here}`, 'For another day, pass --date. To go by this machine:'),
  ]
}
