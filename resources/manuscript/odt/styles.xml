<office:document-styles office:version="1.3"
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
  <office:styles>
    <style:default-style style:family="paragraph">
      <style:paragraph-properties fo:orphans="2" fo:widows="2"/>
      <style:text-properties fo:font-family="'Times New Roman'" fo:font-size="12pt"/>
    </style:default-style>
    <style:style style:name="Standard" style:family="paragraph"/>
    <style:style style:name="Text_20_body" style:display-name="Text body" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:line-height="150%" fo:margin-top="0pt" fo:margin-bottom="0pt" fo:text-indent="1cm"/>
    </style:style>
    <style:style style:name="FirstParagraph" style:display-name="First Paragraph" style:family="paragraph" style:parent-style-name="Text_20_body">
      <style:paragraph-properties fo:text-indent="0cm"/>
    </style:style>
    <style:style style:name="Title" style:display-name="Title" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="180pt" fo:margin-bottom="24pt"/>
      <style:text-properties fo:font-size="22pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Subtitle" style:display-name="Subtitle" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="0pt" fo:margin-bottom="18pt"/>
      <style:text-properties fo:font-size="14pt"/>
    </style:style>
    <style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="1">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="18pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Heading_20_2" style:display-name="Heading 2" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="2">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="15pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Heading_20_3" style:display-name="Heading 3" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="3">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="13pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Heading_20_4" style:display-name="Heading 4" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="4">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="12pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Heading_20_5" style:display-name="Heading 5" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="5">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="12pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Heading_20_6" style:display-name="Heading 6" style:family="paragraph" style:parent-style-name="Standard" style:default-outline-level="6">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="24pt" fo:margin-bottom="18pt" fo:keep-with-next="always"/>
      <style:text-properties fo:font-size="12pt" fo:font-weight="bold"/>
    </style:style>
    <style:style style:name="Verse" style:display-name="Verse" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:line-height="150%" fo:margin-top="12pt" fo:margin-bottom="12pt" fo:margin-left="2cm"/>
    </style:style>
    <style:style style:name="SceneBreak" style:display-name="Scene Break" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:text-align="center" fo:margin-top="12pt" fo:margin-bottom="12pt" fo:keep-with-next="always"/>
    </style:style>
    <style:style style:name="Verbatim" style:display-name="Verbatim" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:margin-top="6pt" fo:margin-bottom="6pt"/>
      <style:text-properties fo:font-family="'Courier New'" fo:font-size="10pt"/>
    </style:style>
    <style:style style:name="Footnote" style:display-name="Footnote" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:margin-left="0.5cm" fo:text-indent="-0.5cm"/>
      <style:text-properties fo:font-size="10pt"/>
    </style:style>
    <style:style style:name="Footer" style:display-name="Footer" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:text-align="center"/>
      <style:text-properties fo:font-size="10pt"/>
    </style:style>
    <style:style style:name="Raised" style:family="text"><style:text-properties style:text-position="super 58%"/></style:style>
    <text:notes-configuration text:note-class="footnote" style:num-format="1" text:start-value="0" text:footnotes-position="page" text:start-numbering-at="document"/>
  </office:styles>
  <office:automatic-styles>
    <style:page-layout style:name="A4">
      <style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin-top="2.54cm" fo:margin-bottom="1.5cm" fo:margin-left="2.54cm" fo:margin-right="2.54cm" style:writing-mode="lr-tb"/>
      <style:footer-style><style:header-footer-properties fo:margin-top="0.6cm"/></style:footer-style>
    </style:page-layout>
  </office:automatic-styles>
  <office:master-styles>
    <style:master-page style:name="Standard" style:page-layout-name="A4">
      <style:footer><text:p text:style-name="Footer"><text:page-number text:select-page="current">1</text:page-number></text:p></style:footer>
    </style:master-page>
  </office:master-styles>
</office:document-styles>
