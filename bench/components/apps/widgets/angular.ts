import '@angular/compiler'
import '../../node_modules/@angular/material/prebuilt-themes/azure-blue.css'
import { Component, provideZonelessChangeDetection } from '@angular/core'
import { MatButtonModule } from '@angular/material/button'
import { MatCheckboxModule } from '@angular/material/checkbox'
import { provideNativeDateAdapter } from '@angular/material/core'
import { MatDatepickerModule } from '@angular/material/datepicker'
import { MatInputModule } from '@angular/material/input'
import { MatPaginatorModule } from '@angular/material/paginator'
import { MatSelectModule } from '@angular/material/select'
import { MatSlideToggleModule } from '@angular/material/slide-toggle'
import { MatStepperModule } from '@angular/material/stepper'
import { bootstrapApplication } from '@angular/platform-browser'

@Component({
  selector: '#root',
  imports: [
    MatButtonModule,
    MatCheckboxModule,
    MatDatepickerModule,
    MatInputModule,
    MatPaginatorModule,
    MatSelectModule,
    MatSlideToggleModule,
    MatStepperModule,
  ],
  template: `
    <mat-stepper>
      <mat-step label="Traveller">
        <mat-form-field><mat-label>First name</mat-label><input id="first" matInput></mat-form-field>
        <mat-form-field><mat-label>Last name</mat-label><input id="last" matInput></mat-form-field>
        <mat-form-field>
          <mat-label>Departure</mat-label>
          <input id="departure" matInput [matDatepicker]="picker">
          <mat-datepicker-toggle matIconSuffix [for]="picker" />
          <mat-datepicker #picker />
        </mat-form-field>
        <mat-form-field>
          <mat-label>Cabin</mat-label>
          <mat-select id="cabin" value="economy">
            <mat-option value="economy">Economy</mat-option>
            <mat-option value="business">Business</mat-option>
          </mat-select>
        </mat-form-field>
        <p><mat-slide-toggle>Flexible dates</mat-slide-toggle></p>
        <p><mat-checkbox>I accept the terms and conditions</mat-checkbox></p>
        <button id="next" matButton matStepperNext>Next</button>
      </mat-step>
      <mat-step label="Seats">Choose a seat.</mat-step>
      <mat-step label="Review">All done.</mat-step>
    </mat-stepper>
    <mat-paginator [length]="100" [pageSize]="10" [pageIndex]="1" [pageSizeOptions]="[5, 10, 25]" showFirstLastButtons />`,
})
class Booking {}

bootstrapApplication(Booking, { providers: [provideZonelessChangeDetection(), provideNativeDateAdapter()] })
