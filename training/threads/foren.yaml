# Model-written and model-labelled.
threads:
  - title: "Lesebestätigung in Plauderly ausschalten"
    answers:
      - "Einstellungen > Privatsphäre > Gelesen-Status, Schalter nach links. Dann siehst du es bei anderen aber auch nicht mehr."
      - "In Gruppen geht das nicht, in Einzelchats schon. Steht unter Privatsphäre ganz unten."
      - "Ich lese einfach in der Vorschau oder im Flugmodus, dann merkt es keiner."
      - "Seit ich den Schalter umgelegt habe, fragt meine Mutter nicht mehr, warum ich nicht antworte. Anleitung: example.com/haken"
    same: ["Wie deaktiviere ich die blauen Haken bei Plauderly?", "plauderly lesebestätigung aus", "Andere sollen in Plauderly nicht sehen, dass ich ihre Nachricht gelesen habe.", "Abschalten der Gelesen-Anzeige in Plauderly.", "Kann man bei Plauderly unbemerkt lesen?", "plauderly wie machen andere nicht sehen ich gelesen", "Plauderly Gelesen-Häkchen verbergen", "lesebestätigng plauderly abstellen", "Wo stelle ich in Plauderly die Lesebestätigungen ab?", "Keine Lesebestätigung mehr senden, Plauderly"]
    different: ["Benachrichtigungen in Plauderly ausschalten", "Lesebestätigung in Plauderly erzwingen", "Online-Status in Plauderly ausschalten"]
  - title: "Brühwerk Kaffeemaschine entkalken"
    answers:
      - "Filter raus, Tank mit Lösung füllen, beide Tassentasten fünf Sekunden halten. Danach zweimal klar durchspülen."
      - "Bloß keinen Essig, der greift die Dichtungen an. Nimm Amidosulfonsäure und starte das Pflegeprogramm."
      - "Stell eine große Schüssel drunter, da kommt über ein Liter. Das Programm liegt im Menü unter Pflege."
      - "Ich nehme die Tabs von example.com/kalkweg. Auflösen, durchlaufen lassen, nachspülen, dauert 25 Minuten."
    same: ["Wie entkalke ich meine Brühwerk?", "brühwerk entkalkung anleitung", "Bei meiner Brühwerk leuchtet die Kalk-Lampe.", "Entkalken eines Brühwerk-Vollautomaten.", "Wie bekomme ich den Kalk aus der Brühwerk?", "brühwerk maschine hat kalk was machen", "Brühwerk Entkalkungsprogramm starten", "brüwerk entkalcken", "Meine Brühwerk ist verkalkt, wie gehe ich vor?", "Kalkablagerungen in der Brühwerk entfernen"]
    different: ["Brühwerk Kaffeemaschine entlüften", "Brühwerk Kaffeemaschine entsorgen", "Brühwerk Kaffeemaschine nach dem Entkalken undicht"]
  - title: "WLAN-Passwort an der Netzfink-Box ändern"
    answers:
      - "Im Browser die Oberfläche öffnen, dann Funknetz > Sicherheit > Schlüssel. Übernehmen nicht vergessen."
      - "Mach das per Kabel, sonst fliegst du beim Speichern raus. Der Punkt heißt Sicherheit."
      - "In der App geht es schneller: Heimnetz antippen, Stiftsymbol, fertig."
      - "Hab ich gestern unter Funknetz gemacht und danach 23 Geräte neu verbunden. Bilder dazu auf example.com/schluessel."
    same: ["Wie vergebe ich bei Netzfink ein neues WLAN-Kennwort?", "netzfink wlan schlüssel ändern", "Mein Nachbar kennt mein Netzfink-WLAN-Passwort, ich will ein anderes.", "Ändern des Netzwerkschlüssels am Netzfink-Router.", "Wo stelle ich das Wifi-Passwort der Netzfink um?", "netzfink ich will andere passwort für wlan", "Netzfink WPA-Key wechseln", "wlan paswort netzfink neu", "Eigenes WLAN-Passwort für die Netzfink festlegen", "Kann ich das voreingestellte WLAN-Passwort der Netzfink ersetzen?"]
    different: ["WLAN-Kanal an der Netzfink-Box ändern", "Admin-Passwort an der Netzfink-Box ändern", "WLAN-Passwort an der Netzfink-Box entfernen"]
  - title: "Rotweinfleck aus dem Teppich entfernen"
    answers:
      - "Tupfen, nicht reiben. Dann Sprudelwasser drauf und mit einem Handtuch aufsaugen, mehrmals."
      - "Natronpaste auftragen, trocknen lassen und absaugen. Vorher an einer Ecke testen."
      - "Nach Silvester hat bei uns Rasierschaum geholfen, zehn Minuten einwirken und kalt auswaschen."
      - "Wenn es schon trocken ist, leih dir einen Waschsauger, etwa bei example.com/leihen."
    same: ["Wie kriege ich Rotwein aus dem Teppich?", "rotwein teppich hausmittel", "Mir ist ein Glas Rotwein auf den hellen Teppich gekippt.", "Entfernen von Weinflecken im Teppichboden.", "Was hilft gegen Rotweinflecken auf Teppich?", "rote wein auf teppich wie sauber machen", "Teppich von Rotwein reinigen", "rotweinflek teppich raus", "Geht Rotwein aus dem Läufer wieder raus, und womit?", "Weinfleck auf der Auslegeware loswerden"]
    different: ["Rotweinfleck aus der Tapete entfernen", "Wachsfleck aus dem Teppich entfernen", "Rotweinfleck auf dem Teppich der Versicherung melden"]
  - title: "Fahrradkette springt beim Treten über"
    answers:
      - "Miss mal mit einer Lehre nach. Ist sie gelängt, muss sie neu, meist samt Kassette."
      - "Oft stimmt nur die Zugspannung nicht. Stellschraube am Schaltwerk in Vierteldrehungen probieren."
      - "Bei mir war es ein steifes Glied. Rückwärts kurbeln, dann sieht man es hüpfen."
      - "Schaltauge verbogen? Von hinten peilen. Eine Prüfliste gibt es auf example.com/antrieb."
    same: ["Warum rutscht meine Kette unter Last durch?", "fahrrad kette rutscht durch", "Am Berg kracht es und die Kette überspringt Zähne.", "Durchrutschen der Fahrradkette beheben.", "Was tun, wenn die Kette am Ritzel springt?", "fahrrad kette springen wenn ich stark trete", "Kette hüpft beim Antritt", "fahradkette springt", "Ich trete beim Anfahren kurz ins Leere, Kette springt", "Überspringende Kette am Rad reparieren"]
    different: ["Fahrradkette quietscht beim Treten", "Fahrradkette ist beim Treten gerissen", "Fahrradkette richtig ölen"]
  - title: "Sender am Lumara-Fernseher sortieren"
    answers:
      - "Menü > Empfang > Liste bearbeiten. Mit Gelb markieren, neue Nummer eintippen, OK."
      - "Exportier die Liste auf einen Stick und mach es am PC mit example.com/kanaleditor."
      - "Leg lieber Favoriten an, die überleben auch den nächsten Suchlauf."
      - "Erst den Haken bei Anbieterreihenfolge rausnehmen, sonst ist Verschieben grau. Hat mich einen Abend gekostet."
    same: ["Wie ändere ich die Programmreihenfolge beim Lumara?", "lumara senderliste ordnen", "Auf meinem Lumara liegen die Programme völlig durcheinander.", "Verschieben von Kanälen am Lumara-TV.", "Kann ich beim Lumara Sender auf andere Plätze legen?", "lumara tv kanal andere nummer wie", "Lumara Programmplätze tauschen", "sender sortiren lumara", "Eigene Senderreihenfolge am Lumara einrichten", "Wo ordne ich am Lumara die Kanäle neu an?"]
    different: ["Sender am Lumara-Fernseher sperren", "Sender am Lumara-Fernseher aufnehmen", "Apps am Lumara-Fernseher sortieren"]
  - title: "Waschmaschine pumpt nicht ab"
    answers:
      - "Stecker ziehen, Klappe unten rechts auf, Wasser ablassen und das Flusensieb reinigen. Backblech drunter!"
      - "Schau, ob der Schlauch geknickt oder der Siphon zu ist."
      - "Bei uns blockierte eine Haarklammer das Flügelrad hinter dem Sieb."
      - "Wenn alles frei ist und nichts brummt, ist der Motor der Pumpe hin. Ersatz gibt es bei example.com/teile."
    same: ["Warum bleibt das Wasser in der Waschmaschine stehen?", "waschmaschine wasser läuft nicht ab", "Nach dem Waschen steht die Trommel noch voll Wasser.", "Abpumpproblem bei der Waschmaschine beheben.", "Was tun, wenn die Maschine das Wasser nicht abpumpt?", "waschmaschine wasser geht nicht weg", "WaMa pumpt nicht", "waschmaschiene pumt nicht ab", "Wäsche schwimmt am Programmende in der Lauge", "Meine Waschmaschine entleert sich nicht mehr"]
    different: ["Waschmaschine heizt nicht auf", "Waschmaschine pumpt ständig ab", "Waschmaschine zieht kein Wasser"]
  - title: "Mehrere PDFs mit Blattwerk zusammenfügen"
    answers:
      - "Datei > Neu > Aus mehreren Dateien, Reihenfolge festlegen, speichern."
      - "Miniaturansicht öffnen und die zweite Datei einfach in die Leiste ziehen."
      - "Die Gratisversion kann das erst mit der Erweiterung von example.com/hefter."
      - "Für meine Bewerbung habe ich alle im Ordner markiert und per Rechtsklick auf Bündeln geklickt."
    same: ["Wie mache ich in Blattwerk aus mehreren PDFs eins?", "blattwerk pdf verbinden", "Ich habe fünf PDFs und darf nur eine Datei hochladen, geht das mit Blattwerk?", "Zusammenführen von PDF-Dateien in Blattwerk.", "Kann Blattwerk PDFs aneinanderhängen?", "blattwerk zwei pdf zu eine machen", "Blattwerk PDFs mergen", "pdf zusamenfügen blattwerk", "Einzelne PDFs in Blattwerk zu einem Dokument kombinieren", "Gesamt-PDF mit Blattwerk erstellen"]
    different: ["Mehrere PDFs mit Blattwerk vergleichen", "Ein PDF mit Blattwerk aufteilen", "Mehrere PDFs mit Blattwerk drucken"]
  - title: "Trauermücken in der Blumenerde loswerden"
    answers:
      - "Nematoden ins Gießwasser, nach zwei Wochen ist Ruhe. Ich bestelle bei example.com/nuetzlinge."
      - "Weniger gießen und einen Zentimeter Quarzsand obendrauf."
      - "Gelbtafeln fangen nur die erwachsenen Tiere, also zusätzlich umtopfen."
      - "Ich habe einen Nylonstrumpf über jeden Topf gezogen. Sah albern aus, hat aber gewirkt."
    same: ["Was hilft gegen kleine schwarze Fliegen im Blumentopf?", "trauermücken bekämpfen", "Aus meinen Zimmerpflanzen steigen beim Gießen winzige Mücken auf.", "Bekämpfung von Trauermücken an Topfpflanzen.", "Wie werde ich Trauermücken los?", "kleine fliege in erde von pflanze wie weg", "Mittel gegen Trauermückenlarven", "trauermüken was tun", "Mückenplage in der Pflanzenerde beenden", "Trauermückenbefall, wer hat einen Tipp?"]
    different: ["Schimmel in der Blumenerde loswerden", "Fruchtfliegen in der Küche loswerden", "Sind Trauermücken in der Blumenerde für Katzen giftig?"]
  - title: "Serviceanzeige beim Kestra Kombi zurücksetzen"
    answers:
      - "Zündung aus, Tageskilometerknopf halten, Zündung an und warten, bis der Countdown durch ist."
      - "Ab dem Facelift im Bordmenü: Fahrzeug > Wartung > Neu starten."
      - "Mit einem Diagnosestecker und der App von example.com/obd geht es in einer Minute."
      - "Die Tür muss dabei zu sein! Ich habe den Knopf fünfmal umsonst gehalten."
    same: ["Wie lösche ich die Inspektionsmeldung im Kestra?", "kestra service reset", "Ölwechsel ist gemacht, aber der Kestra zeigt noch den Schraubenschlüssel.", "Rückstellen des Wartungsintervalls beim Kestra.", "Kann ich die Servicemeldung am Kestra selbst quittieren?", "kestra service lampe wie weg machen nach service", "Kestra Intervallanzeige nullen", "serviceanzeige kestra zurüksetzen", "Wartungshinweis im Kestra-Tacho ausblenden", "Tastenkombination für den Kestra-Servicereset?"]
    different: ["Reifendruckanzeige beim Kestra Kombi zurücksetzen", "Radio beim Kestra Kombi zurücksetzen", "Servicekosten beim Kestra Kombi"]
  - title: "Hefeteig geht nicht auf"
    answers:
      - "Wahrscheinlich war die Milch zu heiß. Lauwarm reicht, über 45 Grad sterben die Kulturen."
      - "Stell die Schüssel in den Ofen, nur mit Licht an, und gib ihm noch eine Stunde."
      - "Rühr ein neues Päckchen mit Wasser und Zucker an. Wenn es schäumt, unterkneten."
      - "Bei mir war es immer zu wenig Kneten. Zehn Minuten mindestens, mehr dazu auf example.com/teig."
    same: ["Warum bleibt mein Hefeteig flach?", "hefeteig geht nicht retten", "Mein Teig steht seit einer Stunde und die Hefe tut nichts.", "Rettung für nicht aufgegangenen Hefeteig.", "Was tun, wenn der Hefeteig nicht größer wird?", "teig mit hefe nicht wachsen warum", "Hefeteig bleibt ein Klumpen", "hefeteig get nicht auf", "Wie bringe ich meinen Hefeteig doch noch zum Gehen?", "Germteig will nicht aufgehen"]
    different: ["Hefeteig geht zu stark auf", "Biskuitteig geht nicht auf", "Hefeteig einfrieren"]
  - title: "Beidseitig drucken mit dem Tintora 300"
    answers:
      - "Im Druckdialog auf Eigenschaften > Layout > Lange Kante wenden."
      - "Fehlt die Option, installier den vollen Treiber von example.com/tintora und hake die Wendeeinheit an."
      - "Notfalls erst die ungeraden Seiten, Stapel umdrehen, dann die geraden."
      - "Geht nur mit Normalpapier. Bei mir stand Foto drin, deshalb war der Punkt unter Layout grau."
    same: ["Wie stelle ich Duplexdruck beim Tintora 300 ein?", "tintora 300 duplex", "Ich will Papier sparen und mit dem Tintora Vorder- und Rückseite bedrucken.", "Doppelseitiges Drucken am Tintora.", "Kann der Tintora 300 zweiseitig drucken?", "tintora drucken auf zwei seite von blatt wie", "Tintora Duplex aktivieren", "beidseitg drucken tintora", "Wo ist beim Tintora die Option für beide Seiten?", "Blätter vorn und hinten bedrucken, Tintora 300"]
    different: ["Beidseitig scannen mit dem Tintora 300", "Randlos drucken mit dem Tintora 300", "Vom Tintora 300 einseitig bedrucktes Papier ist wellig"]
  - title: "Klebereste von Etiketten auf Glas entfernen"
    answers:
      - "Speiseöl drauf, eine Viertelstunde warten, mit Spüli abwaschen."
      - "Anföhnen und dann mit dem Ceranfeldschaber drüber, geht ruckzuck."
      - "Orangenreiniger von example.com/orange löst bei mir alles."
      - "Ich habe 60 Marmeladengläser mit einer Paste aus Natron und Öl geschafft."
    same: ["Wie bekomme ich Etikettenkleber vom Glas ab?", "aufkleber reste glas lösen", "Das Schild ist ab, aber das Glas klebt noch überall.", "Ablösen von Kleberückständen an Gläsern.", "Womit geht Preisschildkleber von Glas weg?", "kleber von etikett auf glas wie weg", "Sticker-Rückstände Glasflasche", "klebereste glas entfernnen", "Hausmittel gegen klebrige Etikettenreste auf Einmachgläsern?", "Gläser vom Etikettenleim befreien"]
    different: ["Klebereste von Etiketten auf Büchern entfernen", "Kratzer auf Glas entfernen", "Etiketten dauerhaft auf Glas kleben"]
  - title: "Kindersicherung am Herdion-Kochfeld deaktivieren"
    answers:
      - "Finger vier Sekunden auf das Schlüsselsymbol legen, bis es piept."
      - "Bei älteren Modellen Plus und Minus gleichzeitig halten. Die Fläche muss trocken sein."
      - "Passiert mir jedes Mal beim Wischen. Einschalten, Schlüssel lange drücken, das L verschwindet."
      - "Die Kombination für jede Baureihe steht auf example.com/herdion, meist ist es langes Halten."
    same: ["Wie entsperre ich mein Herdion-Kochfeld?", "herdion tastensperre aufheben", "Mein Herdion zeigt ein Schloss und reagiert auf nichts.", "Ausschalten der Kindersperre beim Herdion.", "Wie kriege ich die Sperre am Herdion raus?", "herdion platte ist gesperrt wie öffnen", "Herdion Verriegelung lösen", "kindersicherug herdion aus", "Versehentlich die Kindersicherung am Herdion angemacht", "Herdion-Bedienfeld wieder freigeben"]
    different: ["Signalton am Herdion-Kochfeld deaktivieren", "Kindersicherung am Herdion-Backofen deaktivieren", "Abschaltautomatik am Herdion-Kochfeld deaktivieren"]
  - title: "Abo bei Flimmerkiste kündigen"
    answers:
      - "Profil > Mitgliedschaft > Beenden, dann dreimal die Angebote wegklicken. Läuft bis Monatsende weiter."
      - "Ganz unten auf der Startseite gibt es einen Button dafür, sogar ohne Login."
      - "Wenn du über den App-Store abgeschlossen hast, musst du es dort machen. Hat mich zwei Monate gekostet."
      - "Ich habe die Vorlage von example.com/vorlage gemailt und am nächsten Tag die Bestätigung bekommen."
    same: ["Wie beende ich meine Flimmerkiste-Mitgliedschaft?", "flimmerkiste kündigung", "Ich schaue kaum noch Flimmerkiste und will nicht weiter zahlen.", "Kündigen des Flimmerkiste-Abos.", "Wo kann ich Flimmerkiste abbestellen?", "flimmerkiste ich will nicht mehr abo wie stop", "Raus aus dem Flimmerkiste-Vertrag", "flimerkiste abo kündign", "Wie werde ich mein Flimmerkiste-Abonnement los?", "Flimmerkiste soll sich nicht mehr verlängern"]
    different: ["Abo bei Flimmerkiste pausieren", "Abo bei Flimmerkiste verschenken", "Kündigung bei Flimmerkiste zurücknehmen"]
  - title: "Fenster sind morgens innen beschlagen"
    answers:
      - "Dreimal täglich fünf Minuten querlüften, nicht kippen, und nachts nicht unter 17 Grad."
      - "Kauf ein Hygrometer. Über 55 Prozent im Winter ist zu viel, dann muss die Feuchte raus."
      - "Bei uns war es der Wäscheständer im Schlafzimmer. Seit er weg ist, bleibt alles trocken."
      - "Vorhänge weg von der Heizung und notfalls ein Entfeuchter, Vergleich auf example.com/trocken."
    same: ["Was hilft gegen Kondenswasser an den Fenstern?", "nasse fensterscheiben winter", "Jeden Morgen läuft bei mir innen Wasser an der Scheibe runter.", "Vermeiden von Schwitzwasser am Fenster.", "Warum beschlagen meine Fenster über Nacht von innen?", "fenster innen nass am morgen was machen", "Fenster schwitzen raumseitig", "fenster beschlagn innen", "Wie bleiben die Schlafzimmerfenster früh trocken?", "Tropfen innen am Fensterglas nach dem Aufstehen"]
    different: ["Fenster sind morgens außen beschlagen", "Fenster sind zwischen den Scheiben beschlagen", "Autofenster sind morgens innen vereist"]
  - title: "E-Books auf den Lesora-Reader übertragen"
    answers:
      - "Per USB anschließen und die EPUB-Dateien in den Ordner Books ziehen. Danach sauber auswerfen."
      - "Lade sie im Browser in deine Cloud hoch und tipp am Gerät auf Abgleichen."
      - "Ich verwalte alles mit Regalix (example.com/regalix), das wandelt auch gleich das Format um."
      - "Nimm ein Datenkabel. Mit meinem Ladekabel tauchte das Laufwerk nie auf, mit dem richtigen sofort."
    same: ["Wie bekomme ich Bücher auf meinen Lesora?", "lesora epub kopieren", "Ich habe E-Books am PC und möchte sie auf dem Lesora lesen.", "Aufspielen eigener Bücher auf den Lesora.", "Kann ich EPUBs vom Rechner auf den Lesora laden?", "wie buch von computer in lesora machen", "Lesora eBooks importieren", "ebooks übertargen lesora", "Lesestoff vom Laptop auf den Lesora schieben", "Wie kommen heruntergeladene Bücher auf den Lesora?"]
    different: ["E-Books vom Lesora-Reader löschen", "Notizen vom Lesora-Reader übertragen", "E-Books auf dem Lesora-Reader sortieren"]
  - title: "Saugroboter Wuselix findet die Ladestation nicht"
    answers:
      - "Wisch das dunkle Sensorfenster vorn und an der Basis ab. Meist ist es nur Staub."
      - "Links und rechts braucht er einen halben Meter Platz, und bitte kein Spiegel daneben."
      - "Nach dem Umstellen musste ich die Karte löschen und ihn vom Dock aus neu starten."
      - "Prüf, ob das Dock überhaupt Strom hat. Weitere Ursachen stehen auf example.com/wuselix."
    same: ["Warum fährt mein Wuselix nicht zur Basis zurück?", "wuselix dockt nicht an", "Mein Wuselix irrt herum, bis der Akku leer ist, statt heimzufahren.", "Probleme des Wuselix beim Finden der Station.", "Was tun, wenn der Wuselix sein Dock nicht erkennt?", "wuselix nicht gehen zurück zu station", "Wuselix verfehlt Ladestation", "wuselix findet ladestaton nicht", "Wie bringe ich den Wuselix dazu, wieder zur Station zu finden?", "Wuselix sucht ewig seine Basis"]
    different: ["Saugroboter Wuselix findet das WLAN nicht", "Saugroboter Wuselix verlässt die Ladestation nicht", "Zweite Ladestation für Saugroboter Wuselix kaufen"]
  - title: "Eingelaufenen Wollpullover retten"
    answers:
      - "Eine halbe Stunde in lauwarmes Wasser mit viel Haarspülung legen, dann vorsichtig in Form ziehen."
      - "Feucht auf ein Handtuch spannen, feststecken und liegend trocknen lassen."
      - "Eine Größe habe ich mit Babyshampoo und Dehnen zurückgewonnen. Richtig verfilzt geht leider nichts mehr."
      - "Mit Dampf und Geduld Stück für Stück weiten, wie auf example.com/wolle gezeigt."
    same: ["Wie bekomme ich einen geschrumpften Wollpulli wieder groß?", "wolle eingelaufen was tun", "Ich habe meinen Wollpullover zu heiß gewaschen und jetzt ist er winzig.", "Weiten eines eingegangenen Pullovers.", "Lässt sich eingelaufene Wolle wieder dehnen?", "pullover von wolle klein nach waschen hilfe", "Merinopulli geschrumpft Hausmittel", "wollpulover eingelaufen", "Strickpulli nach der Wäsche zu eng, wie rückgängig machen?", "Eingelaufenen Pulli auf die alte Größe bringen"]
    different: ["Ausgeleierten Wollpullover retten", "Verfärbten Wollpullover retten", "Wollpullover absichtlich einlaufen lassen"]
  - title: "Dauerauftrag in der Talerbank-App einrichten"
    answers:
      - "Ganz normal eine Überweisung ausfüllen und unten Wiederholen einschalten, dann Rhythmus wählen."
      - "Konto > Aufträge > Plus. Am Ende musst du mit der TAN freigeben."
      - "Ich tippe eine alte Buchung an und wähle Regelmäßig ausführen, das spart die IBAN."
      - "Mindestens einen Werktag Vorlauf einplanen, meine Miete ging sonst erst im Folgemonat raus. Klickweg: example.com/auftrag"
    same: ["Wie lege ich bei der Talerbank einen Dauerauftrag an?", "talerbank dauerauftrag neu", "Meine Miete soll jeden Monat automatisch vom Talerbank-Konto abgehen.", "Anlegen einer wiederkehrenden Überweisung bei der Talerbank.", "Wo erstelle ich in der Talerbank-App Daueraufträge?", "talerbank jede monat automatisch geld schicken wie", "Talerbank monatliche Überweisung einstellen", "dauerauftag einrichten talerbank", "Kann ich per Talerbank-App regelmäßig überweisen lassen?", "Feste Zahlung bei der Talerbank automatisieren"]
    different: ["Dauerauftrag in der Talerbank-App löschen", "Freistellungsauftrag in der Talerbank-App einrichten", "Dauerauftrag in der Talerbank-App aussetzen"]
