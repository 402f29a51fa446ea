import '@angular/compiler'
// The package exports its themes to style sheets only, so this is the path that angular.json would name.
import '../node_modules/@angular/material/prebuilt-themes/azure-blue.css'
import { Component, inject, provideZonelessChangeDetection, signal } from '@angular/core'
import { NonNullableFormBuilder, ReactiveFormsModule, Validators } from '@angular/forms'
import { MatButtonModule } from '@angular/material/button'
import { MatCardModule } from '@angular/material/card'
import { MatDialog, MatDialogModule, MatDialogRef } from '@angular/material/dialog'
import { MatInputModule } from '@angular/material/input'
import { MatSelectModule } from '@angular/material/select'
import { MatSnackBar } from '@angular/material/snack-bar'
import { bootstrapApplication } from '@angular/platform-browser'
import { defaultMethod, methods, offersText, requestReset } from './api'

@Component({
  selector: 'app-forgot-password',
  imports: [ReactiveFormsModule, MatButtonModule, MatDialogModule, MatInputModule, MatSelectModule],
  styles: 'mat-form-field { display: block; width: 320px }',
  template: `
    <h2 mat-dialog-title>Reset your password</h2>
    <form [formGroup]="form" (ngSubmit)="submit()">
      <mat-dialog-content>
        <mat-form-field appearance="outline">
          <mat-label>Email</mat-label>
          <input matInput formControlName="email" placeholder="pat@example.com">
          <mat-error>Please enter a valid email address</mat-error>
        </mat-form-field>
        @if (offersText) {
          <mat-form-field appearance="outline">
            <mat-label>Send by</mat-label>
            <mat-select formControlName="method">
              @for (method of methods; track method.value) {
                <mat-option [value]="method.value">{{ method.label }}</mat-option>
              }
            </mat-select>
          </mat-form-field>
        }
      </mat-dialog-content>
      <mat-dialog-actions>
        <button matButton mat-dialog-close>Cancel</button>
        <button matButton="filled" type="submit" [disabled]="form.invalid || sending()">Send reset link</button>
      </mat-dialog-actions>
    </form>`,
})
class ForgotPassword {
  private readonly dialog = inject(MatDialogRef)
  private readonly snackBar = inject(MatSnackBar)
  readonly offersText = offersText
  readonly methods = methods
  readonly sending = signal(false)
  readonly form = inject(NonNullableFormBuilder).group({
    email: ['', [Validators.required, Validators.email]],
    method: [defaultMethod],
  })

  async submit() {
    this.sending.set(true)
    const { email, method } = this.form.getRawValue()
    const { message } = await requestReset(email, method)
    this.dialog.close()
    this.snackBar.open(message, 'Dismiss', { duration: 5000 })
  }
}

@Component({
  selector: '#root',
  imports: [MatButtonModule, MatCardModule, MatInputModule],
  styles: 'mat-card { max-width: 400px; margin: 64px auto } form { display: grid; padding: 16px }',
  template: `
    <mat-card appearance="outlined">
      <mat-card-header><mat-card-title>Sign in</mat-card-title></mat-card-header>
      <form (submit)="$event.preventDefault()">
        <mat-form-field><mat-label>Email</mat-label><input matInput type="email" required></mat-form-field>
        <mat-form-field><mat-label>Password</mat-label><input matInput type="password" required></mat-form-field>
        <button matButton="filled">Sign in</button>
        <button matButton type="button" (click)="forgot()">Forgot password?</button>
      </form>
    </mat-card>`,
})
class SignIn {
  private readonly dialog = inject(MatDialog)

  forgot() {
    this.dialog.open(ForgotPassword)
  }
}

bootstrapApplication(SignIn, { providers: [provideZonelessChangeDetection()] })
