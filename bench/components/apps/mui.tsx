import {
  Alert,
  Button,
  Container,
  CssBaseline,
  Dialog,
  DialogActions,
  DialogContent,
  DialogContentText,
  DialogTitle,
  Link,
  MenuItem,
  Snackbar,
  Stack,
  TextField,
  Typography,
} from '@mui/material'
import { type SyntheticEvent, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { type Answer, defaultMethod, isEmail, type Method, methods, offersText, requestReset, root } from './api'

function ForgotPassword(props: { open: boolean; onClose(): void; onAnswer(answer: Answer): void }) {
  const [email, setEmail] = useState('')
  const [touched, setTouched] = useState(false)
  const [method, setMethod] = useState(defaultMethod)
  const [loading, setLoading] = useState(false)
  const invalid = touched && !isEmail(email)

  async function submit(event: SyntheticEvent) {
    event.preventDefault()
    setLoading(true)
    props.onAnswer(await requestReset(email, method))
    setLoading(false)
    props.onClose()
  }

  return (
    <Dialog open={props.open} onClose={props.onClose}>
      <DialogTitle>Reset password</DialogTitle>
      <DialogContent>
        <DialogContentText>Enter your account's email address, and we'll send you a link.</DialogContentText>
        <form id="reset-form" onSubmit={submit} noValidate>
          <TextField
            autoFocus
            required
            fullWidth
            margin="normal"
            type="email"
            label="Email address"
            value={email}
            onChange={(event) => setEmail(event.target.value)}
            onBlur={() => setTouched(true)}
            error={invalid}
            helperText={invalid ? 'Enter a valid email address.' : ' '}
          />
          {offersText && (
            <TextField
              select
              fullWidth
              label="Send by"
              value={method}
              onChange={(event) => setMethod(event.target.value as Method)}
            >
              {methods.map(({ value, label }) => (
                <MenuItem key={value} value={value}>
                  {label}
                </MenuItem>
              ))}
            </TextField>
          )}
        </form>
      </DialogContent>
      <DialogActions>
        <Button onClick={props.onClose}>Cancel</Button>
        <Button type="submit" form="reset-form" variant="contained" disabled={!isEmail(email)} loading={loading}>
          Continue
        </Button>
      </DialogActions>
    </Dialog>
  )
}

function SignIn() {
  const [open, setOpen] = useState(false)
  const [answer, setAnswer] = useState<Answer>()
  return (
    <Container maxWidth="xs" sx={{ mt: 8 }}>
      <CssBaseline />
      <Stack component="form" spacing={2} onSubmit={(event) => event.preventDefault()}>
        <Typography component="h1" variant="h4">
          Sign in
        </Typography>
        <TextField required type="email" label="Email" autoComplete="email" />
        <TextField required type="password" label="Password" autoComplete="current-password" />
        <Button type="submit" variant="contained">
          Sign in
        </Button>
        <Link component="button" type="button" variant="body2" onClick={() => setOpen(true)}>
          Forgot password?
        </Link>
      </Stack>
      <ForgotPassword open={open} onClose={() => setOpen(false)} onAnswer={setAnswer} />
      <Snackbar open={!!answer} autoHideDuration={6000} onClose={() => setAnswer(undefined)}>
        <Alert severity={answer?.ok ? 'success' : 'error'} variant="filled">
          {answer?.message}
        </Alert>
      </Snackbar>
    </Container>
  )
}

createRoot(root).render(<SignIn />)
