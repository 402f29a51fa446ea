// What to do after a run, in terms of the console.
import type { Diagnosis, Result } from '../api/types'

const byAction: Record<string, string> = {
  give_url: 'Build again with the URL of the reset page, or record the flow.',
  rebuild: 'If the change is harmless, build the site again. For a playbook, delete its script and run it again.',
  edit_playbook: "Compare the step's target and instruction with the words on the page.",
  use_window:
    'Record the flow to see the page for yourself, or build the site and pass its challenge in the live view.',
  allow_host: 'If that host belongs to the site, run again with it under Allowed hosts.',
  add_success_indicator: "See whether it took effect. If so, add the site's wording under Annotations.",
}

/** adviceOn keeps a model's own words, unless they are about the command line. */
export function adviceOn({ source, suggestedAction, recommendation }: Diagnosis): string {
  const forCommands = /\s--[a-z]|`surefoot /.test(recommendation)
  return source === 'local rules' || forCommands ? (byAction[suggestedAction] ?? recommendation) : recommendation
}

const byReason: Record<string, string> = {
  private_address: 'This server does not open private addresses. Whoever starts it can allow that.',
  value_wanted: 'Run again, and give it under Further values.',
}

export const adviceAfter = ({ reasonCode = '', diagnosis }: Result): string | undefined =>
  byReason[reasonCode] ?? (diagnosis && adviceOn(diagnosis))
