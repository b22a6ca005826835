import * as z from 'zod'
import { action } from './declaration.ts'

/** Each falls back on file names where etrace offers no word. */
const SCRIPTS = {
  bash: `_etrace() {
  local IFS=$'\\n'
  COMPREPLY=($(etrace --complete "\${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _etrace etrace
`,
  zsh: `_etrace() {
  local -a found
  found=(\${(f)"$(etrace --complete "\${(@)words[2,CURRENT]}")"})
  if (( \${#found} )); then compadd -a found; else _files; fi
}
compdef _etrace etrace
`,
  fish: `complete -c etrace -a '(etrace --complete (commandline -opc)[2..] (commandline -ct))'
`,
}

export default action({
  summary: 'Print tab completion. Put eval "$(etrace completion zsh)" in your shell\'s start-up file',
  access: 'shell',
  input: z.strictObject({ shell: z.enum(['bash', 'zsh', 'fish']).optional().describe('Default: from $SHELL') }),
  positionals: ['shell'],
  examples: ['completion bash'],
  writes: false,
  run(context, input) {
    const shell = input.shell ?? (['zsh', 'fish'] as const).find((name) => context.env.SHELL?.endsWith(name)) ?? 'bash'
    return { shell, script: SCRIPTS[shell] }
  },
  raw: ({ script }) => script,
  view: ({ script }) => script,
})
