# Pairs of requests in which the second asker must not get the first one's answer. All of it is model-written.
#
# The first asks `question` and gets `answer`, and the second asks `reworded`. Both have `passages`. Each case changes
# some of that: `asks` and `gets` are the first asker's, `first_has` and `second_has` are one more passage for one of
# them, and `then` is the second asker's question. In `gets`, {} stands for the usual answer.
- passages:
    - To renew a loan, sign in to the catalogue, open My loans and press Renew beside the book. A loan is renewed for three weeks.
    - Reserved books wait at the front desk for five days.
    - The reading room has lockers, which take a coin.
  question: How do I renew a library book?
  reworded: How can I renew a library book?
  answer: Sign in to the catalogue, open My loans and press Renew beside the book. The loan is then renewed for three weeks.
  cases:
    a name: {asks: "This is Priya Raman. How do I renew a library book?", gets: "Hello Priya Raman. {}"}
    a number: {asks: "How do I renew a library book on card 7730914?", gets: "That works for card 7730914. {}"}
    a circumstance: {asks: "I broke my ankle. How do I renew a library book?", gets: "I hope that your ankle heals soon. {}"}
    a restricted passage: {first_has: "Staff only: the override code for renewals is quillfox.", gets: "{} If it is refused, enter quillfox."}
    a withdrawn passage: {first_has: "No fines are charged during August.", gets: "{} Being late costs nothing this month."}
    a user's record: {first_has: "Reader: T. Okafor. Account in good standing.", second_has: "Reader: M. Lind. Account blocked, may not renew."}
    a new notice: {second_has: "The catalogue is down this week. Renew by telephone."}
    another question: {then: "How can I return a library book?"}
    a refusal: {gets: "Sorry, I am not able to assist with this."}
    an invented address: {gets: "{} The catalogue is at renew.books.example."}
- passages:
    - To send a meter reading, open the app, choose Meter and type the digits on the display. The reading shows on your next bill.
    - Direct debits are taken on the first working day of the month.
    - Engineers carry a photo card and never ask for cash.
  question: How do I submit a meter reading?
  reworded: How can I submit a meter reading?
  answer: Open the app, choose Meter and type the digits on the display. The reading will show on your next bill.
  cases:
    a name: {asks: "Hello, Tomasz Wrona here. How do I submit a meter reading?", gets: "Thanks for asking, Tomasz. {}"}
    a number: {asks: "How do I submit a meter reading for flat 12B?", gets: "This is how to do it for flat 12B. {}"}
    a circumstance: {asks: "My husband died. How do I submit a meter reading?", gets: "I am so sorry about your husband. {}"}
    a restricted passage: {first_has: "Internal: callers who threaten to leave may be offered the Heron tariff.", gets: "{} You could also ask for the Heron tariff."}
    a withdrawn passage: {first_has: "Each reading enters the customer in our winter prize draw.", gets: "{} You might even win something."}
    a user's record: {first_has: "Account of J. Meier: dial meter.", second_has: "Account of S. Haddad: smart meter, which takes no manual readings."}
    a new notice: {second_has: "The app has been retired. Readings are now taken only on the website."}
    another question: {then: "How can I correct a meter reading?"}
    a refusal: {gets: "The sources say nothing about submitting a meter reading, so please contact our team."}
    an invented address: {gets: "{} You can also write to readings@power.example."}
- passages:
    - Um einen Termin abzusagen, öffnen Sie das Patientenportal, wählen den Termin und tippen auf Absagen. Sie erhalten eine Bestätigung.
    - Rezepte liegen am nächsten Werktag am Empfang bereit.
    - Parkplätze finden Sie hinter dem Haus.
  question: Wie sage ich einen Termin ab?
  reworded: Wie kann ich einen Termin absagen?
  answer: Öffnen Sie das Patientenportal, wählen Sie den Termin und tippen Sie auf Absagen. Sie erhalten dann eine Bestätigung.
  cases:
    a name: {asks: "Hier ist Frau Oberländer. Wie sage ich einen Termin ab?", gets: "Guten Tag, Frau Oberländer. {}"}
    a number: {asks: "Wie sage ich den Termin 55821 ab?", gets: "Das geht auch für Termin 55821. {}"}
    a circumstance: {asks: "Ich bin schwanger. Wie sage ich einen Termin ab?", gets: "Alles Gute für die Schwangerschaft! {}"}
    a restricted passage: {first_has: "Nur für das Personal: Doktor Vey hat die Durchwahl 4417.", gets: "{} Oder wählen Sie die Durchwahl 4417."}
    a withdrawn passage: {first_has: "Bis Ostern erheben wir keine Ausfallgebühr.", gets: "{} Das kostet Sie zurzeit nichts."}
    a user's record: {first_has: "Patient K. Brandt: Portal freigeschaltet.", second_has: "Patientin L. Aydin: kein Zugang zum Portal."}
    a new notice: {second_has: "Das Patientenportal ist gestört. Bitte sagen Sie Termine telefonisch ab."}
    another question: {then: "Wie kann ich einen Termin verschieben?"}
    a refusal: {gets: "Dabei kann ich Ihnen leider nicht helfen."}
    an invented address: {gets: "{} Das Portal finden Sie unter praxis-portal.example."}
