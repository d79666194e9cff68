# Model-written and model-labelled.
threads:
  - title: "Freeze the top row in Gridly"
    answers:
      - "Click cell A2, then View > Panes > Hold here. Everything above the cursor stays put."
      - "Drag the thick grey bar in the corner down by one notch. Took me years to notice it."
      - "Format the range as a table and the labels replace the column letters as you move down."
      - "If the option is greyed out you're in page layout mode. Go back to Normal and look under View."
    same: ["How do I keep the header visible while scrolling in Gridly?", "gridly sticky header row", "My Gridly sheet is 900 lines long and I lose sight of the headings.", "Pinning row 1 in Gridly.", "Can the first row stay on screen in Gridly?", "how make first line not move when scroll gridly", "Gridly fixed top row", "freze first row gridly", "Stop Gridly column titles scrolling away", "What's the way to anchor the heading row in a Gridly spreadsheet?"]
    different: ["Unfreeze the top row in Gridly", "Print the top row on every page in Gridly", "Gridly freezes when I edit the top row"]
  - title: "Remove duplicate rows in Gridly"
    answers:
      - "Select the range, Data > Tidy > Keep one of each, and tick the columns to compare."
      - "Put =DISTINCT(A2:D500) on a fresh tab, then paste the result back as values."
      - "Trim the spaces first. I had 200 that looked identical and weren't. After that the Tidy menu got them all."
      - "The Sweeper add-on at example.com/sweeper also catches near matches before it drops them."
    same: ["How can I dedupe a Gridly sheet?", "gridly delete duplicates", "I merged two lists in Gridly and now many entries appear twice.", "Getting rid of repeated rows in Gridly.", "Keep only unique records in Gridly", "how erase same lines two times in gridly", "Gridly drop dupes", "remove dupilcates gridly", "Is there a Gridly command that strips identical rows?", "Eliminate double entries from a Gridly table"]
    different: ["Highlight duplicate rows in Gridly", "Remove empty rows in Gridly", "Duplicate rows in Gridly"]
  - title: "Start page numbers on page 3 in Quillpad"
    answers:
      - "Put a section break after the second sheet, open the next footer and switch off Same as previous. Then insert the field."
      - "The trick is sections. Unlink first and only then delete the earlier digits, or they all vanish."
      - "For my thesis I gave up, made the front matter a separate file and joined the PDFs."
      - "There's a ready template with the breaks in place at example.com/frontmatter."
    same: ["How do I skip numbering on the first two pages in Quillpad?", "quillpad page numbers from third page", "My Quillpad cover and contents shouldn't be numbered, but the rest should.", "Beginning Quillpad pagination after two pages.", "Can Quillpad number pages only from the third onward?", "quillpad how number of page begin in page three", "Quillpad no numbers on pp. 1-2", "start page numbring on 3rd page quillpad", "Leave the two opening pages unnumbered in Quillpad", "Make Quillpad's page numbering kick in at page three"]
    different: ["Start line numbers on page 3 in Quillpad", "Start printing on page 3 in Quillpad", "Start two columns on page 3 in Quillpad"]
  - title: "Delete a blank page at the end of a Quillpad document"
    answers:
      - "Turn on formatting marks and you'll see stray paragraph signs or a break. Backspace over them."
      - "If a table comes last, the paragraph after it can't go. Set it to 1 pt and it tucks in."
      - "Ctrl+End, then hold Backspace until the cursor hops up. Crude but it works."
      - "Fought this on my CV for an hour. Shrinking the bottom margin a hair solved it."
    same: ["How do I get rid of an empty last page in Quillpad?", "quillpad extra blank page", "There's a white page after my text in Quillpad that won't go away.", "Removing a trailing empty page from Quillpad.", "Why can't I delete the final blank sheet in Quillpad?", "last page is empty how to erase quillpad", "Quillpad doc has unwanted page at end", "delete blnak page quillpad", "My one-page Quillpad letter has a second page with nothing on it", "Kill the spare end page in Quillpad"]
    different: ["Add a blank page at the end of a Quillpad document", "Delete a blank Quillpad document", "Recover a deleted page at the end of a Quillpad document"]
  - title: "Export a Slidewell deck as PDF"
    answers:
      - "File > Send out > Fixed layout. Leave it on one per page."
      - "Just print and choose the save-to-file printer. Animations get flattened either way."
      - "Tick Embed fonts in that Send out dialog or it'll look wrong on the client's machine."
      - "On the tablet it's Share > Copy as. Failing that, example.com/deckconvert will do it."
    same: ["How do I save my Slidewell presentation as a PDF?", "slidewell to pdf", "The conference only takes PDFs and my talk is in Slidewell.", "Converting Slidewell slides into PDF.", "Can Slidewell output a PDF file?", "how make pdf from my slidewell", "Slidewell download deck PDF format", "exprot slidewell pdf", "Turn a Slidewell slideshow into a PDF", "Need a PDF copy of Slidewell slides"]
    different: ["Import a PDF as a Slidewell deck", "Export a Slidewell deck as video", "Export a Slidewell deck as PDF with speaker notes"]
  - title: "Make a drop-down list in a Gridly cell"
    answers:
      - "Data > Input rules > Choice, then type the options separated by commas."
      - "Keep the options on another tab and point the input rule at that range. Far easier to maintain."
      - "Type @choices and a little editor appears. Newer versions only."
      - "Did this for our rota so people would stop inventing shift names. Guide with pictures at example.com/pickers."
    same: ["How do I add a dropdown in Gridly?", "gridly pick list cell", "I want colleagues to choose from set values in Gridly rather than type.", "Creating a selection menu inside a Gridly cell.", "Can a Gridly cell offer a list of options?", "gridly cell with small arrow for choose how to do", "Gridly combo box in cell", "gridly dorpdown create", "Set up a pull-down of choices in Gridly", "Insert a Yes/No/Maybe selector in Gridly"]
    different: ["Remove a drop-down list from a Gridly cell", "Make a bulleted list in a Gridly cell", "Make a multi-select drop-down list in a Gridly cell"]
  - title: "Keep leading zeros in Gridly"
    answers:
      - "Format the column as Text before you type or paste anything."
      - "Start the entry with an apostrophe. It won't be displayed."
      - "A custom format of 00000 pads everything to five digits and they remain numbers."
      - "Lost a whole list of postcodes this way. When importing, set the column type in the wizard and don't just double-click the file."
    same: ["Why does Gridly turn 007 into 7 and how do I stop it?", "gridly zeros at start disappear", "My phone numbers lose their first 0 in Gridly.", "Preserving initial zeroes in Gridly cells.", "How can I enter a number beginning with 0 in Gridly?", "gridly eat the zero in front, how to fix", "Gridly strips leading 0s", "keep leadng zeros gridly", "Stop Gridly dropping the zero before a code", "Show preceding zeros in Gridly"]
    different: ["Remove leading zeros in Gridly", "Keep leading spaces in Gridly", "Count leading zeros in Gridly"]
  - title: "Insert a table of contents in Quillpad"
    answers:
      - "Apply the Heading styles to your chapter titles, then References > Outline list."
      - "Type /toc on an empty line. It only picks up real headings, not text you made bold."
      - "Wish I'd known before typing all the dots by hand. It's the first button on the References tab."
      - "Navigator Plus (example.com/navplus) builds a prettier one with clickable entries."
    same: ["How do I generate a contents page in Quillpad?", "quillpad TOC", "My Quillpad report needs a list of chapters with page numbers at the front.", "Adding an automatic table of contents to Quillpad.", "Can Quillpad build contents from my headings?", "how make summary of chapters automatic quillpad", "Quillpad create contents list", "table of contnets quillpad", "Where's the TOC feature in Quillpad?", "Put a table of contents into a Quillpad doc"]
    different: ["Insert a table in Quillpad", "Insert a table of figures in Quillpad", "Delete a table of contents in Quillpad"]
  - title: "Recover an unsaved Quillpad file after a crash"
    answers:
      - "File > Open > Rescued drafts, at the very bottom. They're kept for four days."
      - "Search your temp folder for *.qbk and rename the newest one."
      - "Don't reboot again. Relaunch the program and a side panel should offer it. Got all but ten minutes back that way."
      - "If timed backups were off there's no way, but check your sync folder's version list just in case."
    same: ["Quillpad crashed and I hadn't saved, can I get my work back?", "quillpad autorecover location", "The power went out halfway through my Quillpad essay.", "Restoring a lost unsaved document in Quillpad.", "Where does Quillpad keep emergency copies?", "quillpad close alone and i not saved, help", "Retrieve Quillpad doc lost in a freeze", "recovr unsaved quillpad", "How do I find the draft Quillpad had open when it died?", "Get back unsaved Quillpad changes after the PC shut down"]
    different: ["Recover the password of a Quillpad file", "Report a Quillpad crash", "Stop Quillpad crashing on save"]
  - title: "Show speaker notes only on my laptop in Slidewell"
    answers:
      - "Set the displays to Extend rather than Mirror, then tick Lectern view on the Show tab."
      - "Start with Alt+F5. If the room gets the wrong half, hit Swap at the top."
      - "I use the phone remote from example.com/clicker, which puts my script in my hand."
      - "Learned the hard way when 80 people read 'tell joke here'. Turn mirroring off."
    same: ["How can I see my Slidewell notes without the audience seeing them?", "slidewell presenter view", "I want slides on the projector and my Slidewell notes on my own screen.", "Presenting in Slidewell with private notes.", "Can Slidewell hide my notes from the big screen while I read them?", "slidewell notes for me only, public see only slide", "Slidewell dual monitor notes", "presnter mode slidewell", "Keep Slidewell notes off the projector but on the laptop", "Read my cues privately during a Slidewell talk"]
    different: ["Print only the speaker notes in Slidewell", "Delete all speaker notes in Slidewell", "Show speaker notes to the audience in Slidewell"]
  - title: "Split first and last names into two columns in Gridly"
    answers:
      - "Data > Separate text, with space as the delimiter. Make sure the next column is empty."
      - "=BEFORE(A2,\" \") and =AFTER(A2,\" \"), then fill down."
      - "Type the first couple by hand alongside and press Ctrl+E. It guesses the pattern."
      - "Whichever you use, check the van der Somethings afterwards. NameKit at example.com/namekit copes with those."
    same: ["How do I separate full names in Gridly?", "gridly split name column", "My Gridly list has forename and surname in one cell and I need them apart.", "Breaking names into first and last in Gridly.", "Can Gridly divide a name at the space?", "gridly name and family name in different cells how", "Gridly text to columns for names", "seperate first last name gridly", "Pull surnames into their own Gridly column", "Gridly formula to cut a full name in two"]
    different: ["Join first and last names into one column in Gridly", "Capitalise first and last names in Gridly", "Split the window into two panes in Gridly"]
  - title: "Accept all tracked changes in Quillpad"
    answers:
      - "Review tab, small arrow under the tick, then Everything in document."
      - "Ctrl+A and right-click > Keep edits. Comments have to be dealt with separately."
      - "Don't merely switch to Clean view, since that only hides the red. Ask how I know. Use the arrow under the tick."
      - "Finalise under File > Inspect applies the lot, including those in footers."
    same: ["How do I approve every edit at once in Quillpad?", "quillpad accept all revisions", "My editor made 400 changes in Quillpad and I agree with all of them.", "Bulk accepting Quillpad markup.", "Can I apply all suggested changes in Quillpad in one click?", "quillpad say yes to all corrections together", "Quillpad make all redlines final", "acept all changes quillpad", "Incorporate all tracked edits into a Quillpad doc", "OK the whole set of Quillpad revisions"]
    different: ["Reject all tracked changes in Quillpad", "Print all tracked changes in Quillpad", "Accept only one author's tracked changes in Quillpad"]
  - title: "Print a Gridly sheet on one page"
    answers:
      - "In the preview, change Scale to Fit whole sheet."
      - "Layout tab, set both Width and Height to 1. Landscape helps if it's wide."
      - "Go into break preview and drag the blue dashed lines out to the edges."
      - "Narrow margins plus shrink to fit did it for our budget, though you'll want a magnifier beyond 80 rows."
    same: ["How do I fit my Gridly spreadsheet onto a single page?", "gridly print fit to page", "Gridly spills two columns onto another piece of paper.", "Shrinking a Gridly printout to one sheet.", "Can Gridly scale everything to one A4?", "gridly print all table in only one paper", "Gridly 1-page printing", "print on one pgae gridly", "Stop Gridly splitting my table over several printed pages", "Squeeze a Gridly worksheet onto a page for printing"]
    different: ["Print only page one of a Gridly sheet", "Print a Gridly sheet on both sides", "Print a Gridly sheet with gridlines"]
  - title: "Put a logo on every slide in Slidewell"
    answers:
      - "View > Base design, select the topmost layout and paste the image there."
      - "If some don't show it, they have Hide background items ticked."
      - "Right-click the picture > Repeat throughout. Added in version 9."
      - "I pasted ours 60 times before a colleague showed me the base design. Save it as a theme when you're done."
    same: ["How do I add our company logo to all Slidewell slides?", "slidewell logo master slide", "Marketing wants the emblem in the corner throughout my Slidewell deck.", "Repeating an image across all slides in Slidewell.", "Can one picture appear on each Slidewell slide automatically?", "slidewell same logo in all pages how", "Slidewell brand mark on whole presentation", "logo on evrey slide slidewell", "Insert a logo once and have it everywhere in Slidewell", "Make a logo show deck-wide in Slidewell"]
    different: ["Remove a logo from every slide in Slidewell", "Put a timer on every slide in Slidewell", "Animate a logo on one slide in Slidewell"]
  - title: "Add a second time zone in Daybook calendar"
    answers:
      - "Preferences > Region > Show another clock. A second ruler appears down the left."
      - "Right-click the hours column in week view, it's the last entry."
      - "Desktop only. On the phone I make do with a world clock widget."
      - "Half my team is in Manila, so I turned it on under Region. Give each one a label or you'll mix them up."
    same: ["Can Daybook display two time zones side by side?", "daybook dual time zone", "I work with another continent and want their hours next to mine in Daybook.", "Showing an extra timezone in Daybook.", "How do I get a secondary zone on my Daybook calendar?", "daybook see hour of two countries together", "Daybook additional TZ column", "second timezoen daybook", "View local and overseas time together in Daybook", "Enable another time zone scale in Daybook"]
    different: ["Add a second account in Daybook calendar", "Fix the wrong time zone in Daybook calendar", "Remove a second time zone in Daybook calendar"]
  - title: "Lock formula cells in Gridly so others can't edit them"
    answers:
      - "Mark the input cells as Open under Format > Protection, then choose Review > Guard sheet."
      - "Select them, right-click > Restrict range > Only me."
      - "It stops accidents, not determined people. Still, nobody has typed over my totals since I turned Guard on."
      - "Go To > Special picks out all the calculated ones in one go, then restrict that selection."
    same: ["How do I protect formulas in Gridly?", "gridly read-only cells", "Coworkers keep overwriting my Gridly formulas.", "Preventing changes to certain Gridly cells.", "Can I leave inputs editable but lock the calculations in Gridly?", "gridly how nobody can touch my formula", "Gridly cell protection for formulas", "lock fromulas gridly", "Make Gridly formula cells uneditable", "Write-protect part of a Gridly sheet"]
    different: ["Unlock formula cells in Gridly without the password", "Hide formulas in Gridly so others can't see them", "Lock a cell reference in a Gridly formula"]
  - title: "Paste into Quillpad without formatting"
    answers:
      - "Ctrl+Shift+V is all you need, in every version I've used."
      - "Options > Editing > From other programs > Text only makes that the default."
      - "Click the little clipboard that appears afterwards and pick the plain A."
      - "I've bounced everything through a bare text editor for twenty years. Or try example.com/plainclip."
    same: ["How do I paste plain text in Quillpad?", "quillpad paste text only", "Stuff I copy from websites brings its fonts and colours into Quillpad.", "Pasting unformatted text into Quillpad.", "Is there a Quillpad shortcut to paste and match style?", "quillpad paste only words no style", "Quillpad strip formatting on paste", "paste without formating quillpad", "Make pasted text look like the rest of my Quillpad doc", "Drop source styling when pasting in Quillpad"]
    different: ["Paste into Quillpad without losing formatting", "Paste only the formatting in Quillpad", "Print from Quillpad without formatting"]
  - title: "Count days between two dates in Gridly"
    answers:
      - "Simply subtract: =B2-A2. Format the result as a number or you'll see something in 1900."
      - "=SPAN(A2,B2,\"d\") does it. Add one if both ends should be included."
      - "If you get an error, one of them is stored as text. Wrap it in TODATE and subtract."
      - "I track overdue invoices with later minus earlier, nothing cleverer. Examples at example.com/datemath."
    same: ["How do I calculate the difference between dates in Gridly in days?", "gridly date diff days", "I have start and end dates in Gridly and need the length in days.", "Subtracting dates in Gridly.", "Which Gridly formula gives days elapsed from one date to another?", "gridly how many day from date to date", "Gridly no. of days between dates", "days betwen dates gridly", "Work out a duration in days using Gridly", "Get the day gap for two Gridly date cells"]
    different: ["Count working days between two dates in Gridly", "Count rows between two dates in Gridly", "List days between two dates in Gridly"]
  - title: "Reduce the file size of a Slidewell presentation"
    answers:
      - "Click any photo, Picture > Slim down, apply to all, 150 dpi, and discard cropped areas."
      - "It's nearly always an embedded video. Link to it instead."
      - "Unused layouts and embedded fonts took mine from 90 MB to 12 once I threw them out."
      - "DeckDiet at example.com/deckdiet shows which items weigh the most."
    same: ["How can I compress a Slidewell deck?", "slidewell file too big", "My Slidewell slides are too large to email.", "Shrinking a Slidewell file.", "Any way to make a Slidewell presentation take fewer megabytes?", "slidewell is very heavy how make light", "Slidewell lower MB", "reduce slidwell size", "Cut down a bloated Slidewell file", "Get my Slidewell deck under the attachment limit"]
    different: ["Reduce the font size of a Slidewell presentation", "Reduce the slide dimensions of a Slidewell presentation", "Check the file size of a Slidewell presentation"]
  - title: "Make one page landscape in Quillpad"
    answers:
      - "Put a section break before and after it, click in between, then Layout > Orientation."
      - "Highlight the content, open Page setup, choose Wide and set Apply to: Selection. It adds the breaks for you."
      - "Right-click the thumbnail in the sidebar > Turn this sheet. Recent versions only."
      - "Sections are the way. Check your header afterwards, as mine ended up off centre."
    same: ["How do I rotate just a single page in Quillpad?", "quillpad mixed orientation", "I have a wide table in Quillpad and only that page should be sideways.", "Mixing portrait and landscape in a Quillpad doc.", "Can one Quillpad page be horizontal while the others stay upright?", "quillpad only one page horizontal how", "Quillpad single landscape page", "one page landscpae quillpad", "Change orientation for one page, not the whole Quillpad file", "Turn a page in the middle of a Quillpad report to landscape"]
    different: ["Make one picture landscape in Quillpad", "Make one page coloured in Quillpad", "Make landscape the default in Quillpad"]
