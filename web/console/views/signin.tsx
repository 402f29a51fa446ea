import { signIn } from '../api/request'
import { useTask } from '../ui/hooks'
import { Button, Failure, Field } from '../ui/parts'

export function SignIn({ onDone }: { onDone: () => void }) {
  const task = useTask()
  document.title = 'Sign in · surefoot'
  return (
    <main class="door">
      <form
        class="card stack"
        onSubmit={task.submit(({ token = '', stay }) => signIn(token.trim(), !!stay).then(onDone))}
      >
        <h1 class="brand">
          <img src="icon.svg" alt="" />
          surefoot
        </h1>
        <Field label="Admin token" hint="It is SUREFOOT_ADMIN_TOKEN, or else in server/admin-token in the data folder.">
          <input name="token" type="password" autocomplete="current-password" required autofocus />
        </Field>
        <label class="check">
          <input type="checkbox" name="stay" />
          Stay signed in on this device
        </label>
        <Failure error={task.error} />
        <Button submit look="primary">
          Sign in
        </Button>
      </form>
    </main>
  )
}
