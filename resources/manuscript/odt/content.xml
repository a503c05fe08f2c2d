<office:document-content office:version="1.3"
    xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
    xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
    xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
    xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
    xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
    xmlns:xlink="http://www.w3.org/1999/xlink">
  <office:automatic-styles>
    <style:style style:name="Bilingual" style:family="table"><style:table-properties table:align="margins"/></style:style>
    <style:style style:name="Side" style:family="table-cell">
      <style:table-cell-properties fo:padding-left="0.25cm" fo:padding-right="0.25cm" fo:padding-bottom="0.15cm"/>
    </style:style>
  </office:automatic-styles>
  <office:body><office:text/></office:body>
</office:document-content>
