import { join } from 'node:path'
import { launcherPath, type Plan, type Setup, shellWord, TICK_MINUTES } from './launcher.ts'

/** In a unit's command line `%` starts a specifier and `$` a variable, even inside quotes. */
const unitWord = (text: string) => `"${text.replace(/["\\]/g, '\\$&').replace(/[%$]/g, '$&$&')}"`

const UNITS = '~/.config/systemd/user'

export function systemd(setup: Setup): Plan {
  const { name, out } = setup
  const service = `[Unit]
Description=Run the etrace jobs that are due

[Service]
Type=oneshot
ExecStart=/bin/sh ${unitWord(launcherPath(setup))} schedule tick
StandardOutput=null
StandardError=journal
`
  const timer = `[Unit]
Description=Look for etrace jobs that are due

[Timer]
OnCalendar=*:0/${TICK_MINUTES}
Persistent=true

[Install]
WantedBy=timers.target
`
  const files = [
    { path: join(out, `${name}.service`), text: service },
    { path: join(out, `${name}.timer`), text: timer },
  ]
  return {
    files,
    install: [
      `mkdir -p ${UNITS} && cp ${files.map((file) => shellWord(file.path)).join(' ')} ${UNITS}`,
      `systemctl --user daemon-reload && systemctl --user enable --now ${name}.timer`,
      '# To keep it running while you are logged out:',
      'loginctl enable-linger',
    ],
    remove: [`systemctl --user disable --now ${name}.timer`, `rm ${UNITS}/${name}.service ${UNITS}/${name}.timer`],
  }
}
