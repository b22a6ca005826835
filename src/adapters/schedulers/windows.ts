/** A task for Windows' Task Scheduler. It starts Node itself, since Windows has no `/bin/sh` for the launcher. */
import { join } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { type Plan, type Setup, TICK_MINUTES } from './launcher.ts'

/** ASCII alone, which `schtasks` reads whatever encoding it expects. */
const escaped = (text: string) => text.replace(/[&<>]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`)

export function windows({ settings, out, name, node, bin }: Setup): Plan {
  const unfit = [node, bin, settings.file].find((path) => /%.*%|"/.test(path))
  if (unfit)
    throw new EtraceError('invalid_input', `target: Task Scheduler would misread ${unfit}`, 'take the % or " out of it')
  const path = join(out, `${name}.xml`)
  const text = `<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>Run the etrace jobs that are due</Description></RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT${TICK_MINUTES}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:00:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>${escaped(`"${node}"`)}</Command>
      <Arguments>${escaped(`"${bin}" schedule tick --config "${settings.file}"`)}</Arguments>
    </Exec>
  </Actions>
</Task>
`
  return {
    files: [{ path, text: text.replaceAll('\n', '\r\n') }],
    install: [
      `schtasks /Create /F /TN ${name} /XML "${path}"`,
      '# To hide its window, choose "Run whether user is logged on or not" in its properties in Task Scheduler.',
    ],
    remove: [`schtasks /Delete /F /TN ${name}`],
  }
}
